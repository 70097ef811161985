"""Whether an edited core gives other light. The cases are drawn here, and share no code or seed with the probes'."""
import json
import math
import random
import subprocess
from dataclasses import dataclass
from pathlib import Path

Vector = list[float]

EMITTERS = ["sphere", "rect", "disk", "tube"]
TYPES = ["point", "spot", "directional", "ambient", *EMITTERS]
CASES_PER_TYPE = 750

MOVED = 0.02
DIM = 0.01  # A value under this share of a white surface that faces the light is measured against that share.
FITTED_SUM = 0.035  # The limits of a fitted highlight: in sum, and in one case.
FITTED_CASE = {"sphere": 0.2, "rect": 0.2, "disk": 0.2, "tube": 0.4}


@dataclass
class Lighting:
    diffuse: Vector
    specular: Vector


@dataclass
class Movement:
    light_type: str
    what: str

    def __str__(self) -> str:
        return f"{self.light_type}: {self.what}"


def dot(a: Vector, b: Vector) -> float:
    return sum(x * y for x, y in zip(a, b))


def blend(a: Vector, of_a: float, b: Vector, of_b: float) -> Vector:
    return [of_a * x + of_b * y for x, y in zip(a, b)]


def unit(vector: Vector) -> Vector:
    return [x / math.hypot(*vector) for x in vector]


class Dice(random.Random):
    def decades(self, low: float, high: float) -> float:
        return low * math.pow(high / low, self.random())

    def direction(self) -> Vector:
        return unit([self.gauss(0, 1) for _ in range(3)])

    def around(self, axis: Vector, cosine: float) -> Vector:
        other = self.direction()
        return blend(axis, cosine, unit(blend(other, 1, axis, -dot(other, axis))), math.sqrt(1 - cosine * cosine))

    def light(self, kind: str, toward: Vector) -> dict[str, object]:
        """Of 1 lux, 1 candela for each square metre of its distance, or 1 nit."""
        back = [-x for x in toward]
        light: dict[str, object] = {"type": kind}
        if kind in ("ambient", "directional"):
            return light if kind == "ambient" else light | {"direction": back}
        metres = self.decades(0.005, 500)
        light["position"] = [metres * x for x in toward]
        if kind not in EMITTERS or self.random() < 0.3:
            light["range"] = metres * self.decades(0.9, 20)
        if kind not in EMITTERS:
            light |= {"intensity": metres * metres, "falloff": self.choice(["windowed", "gltf", "classic"])}
        if kind == "spot":
            outer = self.uniform(2, 100)
            light |= {"outer_degrees": outer, "inner_degrees": outer * min(self.uniform(0, 1.1), 1)}
            light["direction"] = self.around(back, math.cos(math.radians(outer * self.uniform(0, 1.2))))
            light["cone"] = self.choice(["squared", "linear", "smoothstep"])
        size = metres * (self.decades(0.05, 3) if self.random() < 0.8 else self.decades(0.001, 30))
        if kind in ("rect", "disk"):
            light |= {"direction": self.around(back, self.uniform(-0.3, 1)), "two_sided": self.random() < 0.3}
        if kind == "rect":
            light |= {"right": self.direction(), "width": size, "height": size * self.decades(0.03, 10)}
        elif kind == "tube":
            light |= {"right": self.direction(), "length": size, "thickness": size * self.decades(0.005, 1)}
        elif kind in EMITTERS:
            light["radius"] = size / 2
        return light

    def light_and_surface(self, kind: str) -> tuple[dict[str, object], dict[str, object], Vector]:
        normal = self.direction()
        view_cosine = self.uniform(0.1, 1) if self.random() < 0.85 else self.decades(0.005, 0.1)
        view = self.around(normal, view_cosine)
        roughness = self.uniform(0.02, 1)
        toward = self.around(normal, self.uniform(-0.2, 1))
        if self.random() < 0.4:  # In the highlight.
            toward = unit(blend(blend(normal, 2 * view_cosine, view, -1), 1, self.direction(), 2 * roughness**2))
        f0 = [1, 0.04, self.decades(0.001, 1)]
        return self.light(kind, toward), {"normal": normal, "view": view, "roughness": roughness, "f0": f0}, toward


class Meter:
    def __init__(self, luxprobe: Path, core: Path, folder: Path, seed: int) -> None:
        self.luxprobe = luxprobe
        self.file = folder / "cases.jsonl"
        dice = Dice(f"movement {seed}")
        self.kinds = [kind for kind in TYPES for _ in range(CASES_PER_TYPE)]
        drawn = [dice.light_and_surface(kind) for kind in self.kinds]

        self.write([(light, {"normal": toward, "view": toward}) for light, _, toward in drawn])
        self.white = [lighting.diffuse[0] for lighting in self.evaluate("--reference")]
        self.write([(light, surface) for light, surface, _ in drawn])
        self.truth = self.evaluate("--reference")
        self.core = self.evaluate("--shader", core)

    def write(self, cases: list[tuple[dict[str, object], dict[str, object]]]) -> None:
        self.file.write_text("".join(json.dumps({"light": light, "surface": at}) + "\n" for light, at in cases))

    def evaluate(self, *flags: str | Path) -> list[Lighting]:
        run = subprocess.run([self.luxprobe, "eval", self.file, *flags], capture_output=True, text=True)
        results = [json.loads(line.replace("null", "NaN")) for line in run.stdout.splitlines()]
        if len(results) != len(self.kinds):
            raise SystemExit(f"ci/mutate: luxprobe eval failed: {run.stderr}")
        return [Lighting(result["diffuse"], result["specular"]) for result in results]

    def movement(self, shader: Path) -> Movement | None:
        """The first value that moved by enough to matter, if any did."""
        values = self.evaluate("--shader", shader)
        for index, value in enumerate(values):
            if value != self.core[index] and (moved := self.movement_of_case(index, value)):
                return Movement(self.kinds[index], f"on line {index + 1} of cases.jsonl, {moved}")
        for kind in EMITTERS:
            for channel, surface in enumerate(["metal", "dielectric"]):
                error = self.summed_error(values, kind, channel)
                if error > FITTED_SUM >= self.summed_error(self.core, kind, channel):
                    return Movement(kind, f"the highlight on {surface} is {error:.1%} off in sum")
        return None

    def movement_of_case(self, index: int, value: Lighting) -> str:
        kind, white, truth, core = self.kinds[index], self.white[index], self.truth[index], self.core[index]
        for lobe in ("diffuse", "specular"):
            fitted = lobe == "specular" and kind in EMITTERS
            limit = FITTED_CASE[kind] if fitted else MOVED
            for new, old, true in zip(getattr(value, lobe), getattr(core, lobe), getattr(truth, lobe)):
                scale = max(true, white if fitted else DIM * white)
                # Where the core is itself near the limit, passing it says nothing of the edit.
                if not math.isfinite(new) or abs(new - true) > limit * scale >= 2 * abs(old - true):
                    return f"{lobe} {old:.4g} became {new:.4g}; the truth is {true:.4g}"
        return ""

    def summed_error(self, values: list[Lighting], kind: str, channel: int) -> float:
        first = self.kinds.index(kind)
        cases = range(first, first + CASES_PER_TYPE)
        errors = sum(abs(values[i].specular[channel] - self.truth[i].specular[channel]) for i in cases)
        return errors / sum(self.truth[i].specular[channel] for i in cases)
