"""The text of docs/engines.md."""

import statistics
from collections.abc import Iterable, Sequence

from .engines import Engine, Fault
from .runs import FrameError, Run, Subject

LOBES = {"diffuse": "diffuse", "specular": "highlight"}
LIGHTS = ["directional", "ambient", "point", "spot", "rect", "disk", "sphere", "tube", "environment"]


def table(head: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in [head, ["---"] * len(head), *rows])


def percent(share: float) -> str:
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


def witness(cycles: Run) -> str:
    by_subject = cycles.errors(cycles.subjects)

    def row(subject: Subject) -> list[str]:
        biases = [frame.signed for frame in by_subject[subject]]
        figures = [statistics.median(map(abs, biases)), max(biases, key=abs)]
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
frames of that light and lobe. The reference follows each engine's own conventions. An empty cell is a light that the
engine lacks. Cycles' figures include its noise.

{errors(core, engines)}

## Cycles as a witness

Cycles shares no code with the reference. These are the sums of its frames against the reference's, in which its noise
nearly cancels.

{witness(cycles.run)}

## Reading an engine's section

The block is what `luxprobe identify` finds. Each fault names its cause in the engine's package, and its picture shows the
engine, the reference and the error.

""" + "\n".join(map(section, engines))
