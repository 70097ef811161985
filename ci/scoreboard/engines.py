"""The engines of engines.toml, and the proof of each fault that it states."""

import json
import subprocess
import tomllib
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import OpenImageIO as oiio

from .runs import Run

ROOT = Path(__file__).resolve().parents[2]
PACKAGES = ROOT / "probes/adapters/web/node_modules"
CYCLES_KERNEL = Path("/usr/share/blender/scripts/addons/cycles/source/kernel")


@dataclass(frozen=True)
class Fault:
    name: str
    sentence: str
    probe: str
    check: str
    file: str  # Where it is in the engine,
    code: str  # and a few words of that file.
    frame: str = ""  # The one to picture, if not the check's worst.


@dataclass(frozen=True)
class Engine:
    name: str
    title: str
    package: str
    set_up: str
    faults: list[Fault]
    run: Run

    @property
    def version(self) -> str:
        if self.package == "blender":
            return subprocess.run(["blender", "--version"], capture_output=True, text=True, check=True).stdout.split()[1]
        return str(json.loads((PACKAGES / self.package / "package.json").read_text())["version"])

    def source(self, file: str) -> bytes:
        return (CYCLES_KERNEL / file if self.package == "blender" else PACKAGES / self.package / file).read_bytes()


def read_engines(work: Path) -> list[Engine]:
    tables = tomllib.loads(Path(__file__).with_name("engines.toml").read_text())
    return [
        Engine(name, table["title"], table["package"], table["set_up"],
               [Fault(key, **fault) for key, fault in table.get("faults", {}).items()], Run(work / name))
        for name, table in tables.items()
    ]


def doubts(engine: Engine) -> list[str]:
    """A fault is published only while its check fails and its cause is in the engine's source, if that ships."""
    found = []
    for fault in engine.faults:
        if engine.run.checks.get((fault.probe, fault.check), {}).get("status") != "Fail":
            found.append(f"{engine.name}, {fault.name}: '{fault.check}' of {fault.probe} does not fail")
        if engine.package != "filament" and fault.code.encode() not in engine.source(fault.file):
            found.append(f"{engine.name}, {fault.name}: {fault.file} has no '{fault.code}'")
    return found


def write_picture(run: Run, fault: Fault, path: Path) -> None:
    """The engine's frame, the reference and the error, side by side."""
    check = run.checks[fault.probe, fault.check]
    frame = fault.frame or check.get("worst_pixel", {}).get("frame") or check["frames"][-1]
    views = [run.image((fault.probe, frame), view, "picture") for view in ("rendered", "reference", "error")]
    zoom = max(192 // views[0].shape[1], 1)
    framed = [np.pad(view.repeat(zoom, 0).repeat(zoom, 1), ((0, 0), (0, 2), (0, 0)), constant_values=1) for view in views]
    picture = oiio.ImageBuf(np.round(255 * np.hstack(framed)[:, :-2]).astype(np.uint8))
    if not picture.write(str(path)):
        raise OSError(picture.geterror())
