"""The single edits that can be made to the part of the core that a user's shader stands in for."""
import random
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

# A user's shader is asked only for the physical model and the GGX lobe, so an edit to these could change nothing.
OTHER_FILES = {"fog", "glow", "layers", "material", "sampled", "sampling", "types", "wrap"}
# The same goes for the other lobes, and for the extensions, each of which has a folder too.
OTHER_FILES |= {"broad", "facets", "rim", "streak", "unfitted"}
OTHER_FILES |= {"environment", "luminaires", "shadowed_fog", "shadowed_luminaires", "shadows"}
OTHER_FUNCTIONS = re.compile(
    r"lux_(wrap_\w+|\w*(sample|pattern|glow|representative|half_sizes)|sheen|phase|power|transmittance|asinh)"
)

# A pattern, and what a match may become.
SWAPS = {
    r"(?<= )\+(?==? )": ["-"],
    r"(?<= )-(?==? )": ["+"],
    r"(?<= )\*(?==? )": ["/", "+"],
    r"(?<= )/(?==? )": ["*"],
    r"(?<=[ (])-(?=[\w(])": [""],
    r"(?<= )<=?(?= )": [">"],
    r"(?<= )>=?(?= )": ["<"],
    r"==": ["!="],
    r"!=": ["=="],
    r"&&": ["||"],
    r"\|\|": ["&&"],
    r"\bmin\b": ["max"],
    r"\bmax\b": ["min"],
    r"\b(abs|sqrt|normalize|lux_square|lux_saturate)(?=\()": [""],
    r"\binversesqrt\b": ["sqrt"],
    r"\.x\b": [".y", ".z"],
    r"\.y\b": [".x", ".z"],
    r"\.z\b": [".x", ".y"],
    r"\.width\b": [".height"],
    r"\.height\b": [".width"],
    r"\.cos_inner\b": [".cos_outer"],
    r"\.cos_outer\b": [".cos_inner"],
}
NUMBER = r"(?<![\w.])(\d+\.\d+(e-?\d+)?|\d+e-?\d+)"


@dataclass(frozen=True)
class Edit:
    file: Path  # From the core's include root.
    line: int  # From 0, as are the columns.
    start: int
    end: int
    replacement: str
    source_line: str

    def apply(self, root: Path) -> None:
        lines = (root / self.file).read_text().split("\n")
        lines[self.line] = self.source_line[: self.start] + self.replacement + self.source_line[self.end :]
        (root / self.file).write_text("\n".join(lines))

    def __str__(self) -> str:
        old = self.source_line[self.start : self.end]
        return f"{self.file}:{self.line + 1}:{self.start + 1}: '{old}' -> '{self.replacement}'"


def edits_of_line(file: Path, line: int, text: str) -> Iterator[Edit]:
    code = text.partition("//")[0]
    for pattern, replacements in SWAPS.items():
        for match in re.finditer(pattern, code):
            yield from (Edit(file, line, *match.span(), replacement, text) for replacement in replacements)
    for match in re.finditer(NUMBER, code):
        value = float(match[0])
        for changed in (value * 1.1, value * 2) if value else (0.01, 0.1):
            yield Edit(file, line, *match.span(), repr(float(f"{changed:.8g}")), text)


def shuffled_edits(root: Path, seed: int) -> Iterator[Edit]:
    """Each edit once. A line is drawn first, so that one full of constants counts for no more than another."""
    lines: list[list[Edit]] = []
    for file in sorted(root.rglob("*.glsl")):
        in_scope = True
        for line, text in enumerate([] if {file.stem, file.parent.name} & OTHER_FILES else file.read_text().split("\n")):
            if function := re.match(r"\w+ (lux_\w+)\(", text):
                in_scope = not OTHER_FUNCTIONS.fullmatch(function[1])
            elif text.startswith("const "):
                in_scope = True
            if in_scope and not text.startswith("#"):
                lines.append(list(edits_of_line(file.relative_to(root), line, text)))
    dice = random.Random(seed)
    while lines := [edits for edits in lines if edits]:
        edits = dice.choice(lines)
        yield edits.pop(dice.randrange(len(edits)))
