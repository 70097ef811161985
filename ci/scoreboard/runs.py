"""What ci/engines left for one engine, and the error of each of its frames."""

import json
import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import OpenImageIO as oiio

Json = dict[str, Any]
FrameKey = tuple[str, str]  # The probe and the frame.
Subject = tuple[str, str]  # The kind of light and the lobe.


@dataclass(frozen=True)
class FrameError:
    """Both are shares of the sum of the reference."""

    absolute: float
    signed: float


def read_image(path: Path) -> Any:
    return oiio.ImageBuf(str(path)).get_pixels(oiio.FLOAT)[..., :3].astype(np.float64)


def kind_of(light: Json) -> str:
    if "profile" in light:
        return "IES profile"
    return f"textured {light['type']}" if "image" in light and light["type"] != "environment" else str(light["type"])


class Run:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.results: Json = json.loads((folder / "run/results.json").read_text())
        self.checks = {(p["name"], c["name"]): c for p in self.results["probes"] for c in p.get("checks", [])}
        self.frames = {(p["name"], f["name"]): f for p in self.results["probes"] for f in p.get("frames", [])}

    def count(self, status: str) -> int:
        return sum(check["status"] == status for check in self.checks.values())

    def image(self, key: FrameKey, view: str, form: str = "values") -> Any:
        return read_image(self.folder / "run" / self.frames[key][view][form])

    @cached_property
    def subjects(self) -> dict[FrameKey, Subject]:
        """Of the unshadowed frames that show one lobe under one kind of light."""
        found: dict[FrameKey, set[Subject]] = {}
        for path in json.loads((self.folder / "scenes/index.json").read_text())["scenes"]:
            scene = json.loads((self.folder / "scenes" / path).read_text())
            key = (scene["probe"], re.sub(r"-p\d+$", "", scene["frame"]))  # A frame of cases takes several pictures.
            if key in self.frames and scene["lobe"] != "all" and not scene.get("shadows"):
                found.setdefault(key, set()).update((kind_of(light), scene["lobe"]) for light in scene["lights"])
        return {key: subjects.pop() for key, subjects in found.items() if len(subjects) == 1}

    def error(self, key: FrameKey) -> FrameError | None:
        """Over the pixels that were judged. A NaN counts as black. None if the frame should be black."""
        frame = self.frames.get(key)
        if not frame or not frame["scale"]["values"] or frame["reference_stride"] != 1:
            return None
        judged = self.image(key, "scale") > 0
        reference = self.image(key, "reference")[judged]
        difference = np.nan_to_num(self.image(key, "rendered")[judged], nan=0, posinf=0, neginf=0) - reference
        total = float(reference.sum())
        return FrameError(float(np.abs(difference).sum()) / total, float(difference.sum()) / total) if total else None

    def errors(self, subjects: dict[FrameKey, Subject]) -> dict[Subject, list[FrameError]]:
        errors: dict[Subject, list[FrameError]] = {}
        for key, subject in subjects.items():
            if error := self.error(key):
                errors.setdefault(subject, []).append(error)
        return errors
