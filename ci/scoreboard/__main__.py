"""Writes docs/engines.md and its pictures from the folder in which ci/engines worked."""

import sys
from pathlib import Path

from .engines import ROOT, doubts, read_engines, write_picture
from .page import page, picture_path
from .runs import Run

work = Path(sys.argv[1])
engines = read_engines(work)
if unproven := [doubt for engine in engines for doubt in doubts(engine)]:
    sys.exit("\n".join(["docs/engines.md was left as it is; correct ci/scoreboard/engines.toml:", *unproven]))

docs = ROOT / "docs"
(docs / "images/engines").mkdir(exist_ok=True)
for engine in engines:
    for fault in engine.faults:
        write_picture(engine.run, fault, docs / picture_path(engine, fault))
(docs / "engines.md").write_text(page(Run(work / "core"), engines))
print("docs/engines.md is rewritten")
