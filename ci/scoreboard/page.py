"""The text of docs/engines.md."""

import statistics
from collections.abc import Iterable, Sequence

from .engines import Engine, Fault
from .runs import FrameError, Run, Subject

LOBES = {"diffuse": "diffuse", "specular": "highlight"}
LIGHTS = ["directional", "ambient", "point", "spot", "rect", "disk", "sphere", "tube", "environment"]

SHADOW_CHECKS = [
    f"{light}: {check}"
    for light in ("directional", "spot", "point")
    for check in ("acne on the floor", "acne up to 85 degrees", "contact gap", "leak through a thin wall", "edge position")
]
SKY_CHECKS = [
    "furnace metalness 0.5: contrast with the furnace",
    "dim_sun diffuse: energy",
    "bright_sun diffuse: energy",
    "small_sun diffuse: energy",
    "bright_sun specular: energy",
]


def table(head: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in [head, ["---"] * len(head), *rows])


def percent(share: float) -> str:
    if abs(share) > 10:
        return ">1000%"
    return "<0.001%" if abs(share) < 1e-5 else f"{float(f'{100 * share:.2g}'):g}%"


def in_order(subjects: Iterable[Subject]) -> list[Subject]:
    return sorted(set(subjects), key=lambda s: (LIGHTS.index(s[0]) if s[0] in LIGHTS else len(LIGHTS), s))


def summary(engines: list[Engine]) -> str:
    def row(engine: Engine) -> list[str]:
        anchor = engine.title.lower().replace(".", "").replace(" ", "-")
        counts = [engine.run.count("Pass"), engine.run.count("Fail"), len(engine.faults)]
        return [f"[{engine.title}](#{anchor})", engine.version, *map(str, counts)]

    return table(["Engine", "Version", "Checks that pass", "Checks that fail", "Faults traced"], map(row, engines))


def errors(core: Run, engines: list[Engine]) -> str:
    drawn = {key: subject for engine in engines for key, subject in engine.run.subjects.items()}
    columns = [core.errors(drawn), *(engine.run.errors(engine.run.subjects) for engine in engines)]

    def cell(frames: list[FrameError] | None) -> str:
        return percent(statistics.median(frame.absolute for frame in frames)) if frames else ""

    subjects = in_order(subject for column in columns[1:] for subject in column)
    rows = [[f"{light} {LOBES[lobe]}", *(cell(column.get((light, lobe))) for column in columns)] for light, lobe in subjects]
    return table(["", "The core", *(engine.title for engine in engines)], rows)


def measurements(engines: list[Engine], probe: str, names: list[str]) -> str:
    """Checks in their own units, with those that fail in bold."""

    def cell(engine: Engine, name: str) -> str:
        check = engine.run.checks.get((probe, name), {})
        if "measured" not in check:
            return ""
        figure = "none falls" if check["measured"] > 1e300 else format(round(check["measured"], 3) + 0.0, ".3g")
        return f"**{figure}**" if check["status"] == "Fail" else figure

    checks = [(name, engine.run.checks.get((probe, name), {})) for name in names for engine in engines]
    units = {name: check["unit"] for name, check in checks if "measured" in check}
    rows = [[f"{name} ({unit})", *(cell(engine, name) for engine in engines)] for name, unit in units.items()]
    return table(["", *(engine.title for engine in engines)], rows) + "\n\n" if rows else ""


def witness(cycles: Run) -> str:
    by_subject = cycles.errors(cycles.subjects)

    def row(subject: Subject) -> list[str]:
        biases = [frame.signed for frame in by_subject[subject]]
        figures = [statistics.median(abs(bias) for bias in biases), max(biases, key=abs)]
        return [f"{subject[0]} {LOBES[subject[1]]}", str(len(biases)), *map(percent, figures)]

    return table(["", "Frames", "Typical frame", "Worst frame"], map(row, in_order(by_subject)))


def fault_entry(engine: Engine, fault: Fault, picture: str) -> str:
    return f"""\
- {fault.sentence}
  See `{fault.code}` in `{fault.file}`.

  ![{fault.name.replace("_", " ")}]({picture})

  `ci/engines --probe {fault.probe} out {engine.name}` fails "{fault.check}".
"""


def picture_path(engine: Engine, fault: Fault) -> str:
    return f"images/engines/{engine.name}_{fault.name}.png"


def section(engine: Engine) -> str:
    identified = (engine.run.folder / "identify.txt").read_text().splitlines()
    conventions = "\n".join(line for line in identified if line.startswith(("found", "not found")))
    faults = "\n".join(fault_entry(engine, fault, picture_path(engine, fault)) for fault in engine.faults)
    return f"## {engine.title}\n\n{engine.set_up.strip()}\n\n```\n{conventions}\n```\n\n{faults}"


def page(core: Run, engines: list[Engine]) -> str:
    cycles = next(engine for engine in engines if engine.name == "cycles")
    return f"""\
# How real engines do

Look here to see what luxprobe finds in five engines from their frames alone, and how closely an independent renderer
agrees with its reference. `ci/engines out` measures all this and writes this page, from the words in
`ci/scoreboard/engines.toml`. The web engines run in Chromium on SwiftShader, through [these adapters](your-engine.md#worked-adapters).

{summary(engines)}

One cause can fail many checks, and an engine with more kinds of light meets more of them, so these counts are no ranking.

## Error by light and lobe

A frame's error is the sum of |rendered - reference| over the sum of the reference, and a cell is the median over the
frames of that light and lobe. The reference follows each engine's own conventions. An empty cell was not
measured. Cycles' figures include its noise.

{errors(core, engines)}

## At the default settings

A figure in bold fails its check, and an empty cell was not measured.

{measurements(engines, "environment_energy", SKY_CHECKS)}\
{measurements(engines, "shadow_maps", SHADOW_CHECKS)}\
## Cycles as a witness

Cycles shares no code with the reference. These are the sums of its frames against the reference's, in which its noise
nearly cancels. The spots and the profiles show the faults of its section. The worst frames of other lights are mostly sets
of extreme cases, where a few noisy values make up the sum.

{witness(cycles.run)}

## Reading an engine's section

The block is what `luxprobe identify` finds. Each fault names its cause in the engine's package, and its picture shows the
engine, the reference and the error.

""" + "\n".join(map(section, engines))
