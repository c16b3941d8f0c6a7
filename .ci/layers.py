"""Fails if a folder of the core includes one that stands above it in docs/architecture.md, or is not listed there."""

import re
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
order = re.findall(r"^\| `src/prognosa/(\w+)/`", (ROOT / "docs/architecture.md").read_text(), re.MULTILINE)
faults = []
for file in sorted((ROOT / "src/prognosa").rglob("*.*")):
    folder = file.relative_to(ROOT / "src/prognosa").parts[0]
    allowed = order[order.index(folder) :] if folder in order else []
    for used in re.findall(r'#include "prognosa/(\w+)/', file.read_text()):
        if used not in allowed:
            faults.append(f"{file.relative_to(ROOT)} includes {used}/, which is not below {folder}/")
sys.exit("\n".join(faults) or None)
