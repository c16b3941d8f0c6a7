"""Runs and measures whole processes."""

import os
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PROGRAM = ROOT / "build/bin/prognosa"
# These two can pin OpenBLAS to a slow kernel, which would be unfair to R.
ENVIRONMENT = {
    name: value for name, value in os.environ.items() if name not in ("OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE")
}


@dataclass
class Finished:
    seconds: float
    megabytes: float
    output: str


def measure(*command: str | Path, folder: Path | None = None) -> Finished:
    """GNU time reports the peak memory, since a child of this process would start from this one's."""
    with tempfile.TemporaryFile("w+") as output:
        start = time.perf_counter()
        timed = ["time", "-f", "%M", *command]
        done = subprocess.run(timed, cwd=folder, stdout=output, stderr=subprocess.PIPE, text=True, env=ENVIRONMENT)
        seconds = time.perf_counter() - start
        if done.returncode != 0:
            sys.exit(f"{' '.join(map(str, command))}: {done.stderr}")
        output.seek(0)
        return Finished(seconds, int(done.stderr.split()[-1]) * 1024 / 1e6, output.read())
