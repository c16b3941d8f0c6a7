"""Times every task through every interface at three sizes, and then runs the timings beside peers and on odd shapes."""

import argparse
import json
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import chdir
from pathlib import Path

import pandas as pd
from processes import PROGRAM, ROOT, measure
from serving import fetch, megabytes, started

DATE = "2026-12-31"
STUDY = 'data = "lung"\nterms = "age + albumin"\nhorizons = "6m"\ntest = "split=test"\n[[model]]\nfamily = "cox"\n'
JOBS = [
    "simulate lung scratch --patients={patients}",
    "check lung",
    "init lung --output=scratch/study.toml",
    "km lung --by=sex",
    "snapshots lung --terms=age+albumin+slope(albumin,6m) --at=0:12m:1m",
    "fit landmark lung --terms=age+sex+varying(albumin)+ecog --at=0:12m:1m --where=split=train --output=lung.model",
    "describe lung.model",
    "predict lung.model lung --horizons=1m,3m,6m --at=3m",
    "evaluate lung.model lung --horizons=6m --at=3m --where=split=test --bootstrap=200",
    "explain lung.model lung --horizons=6m --where=split=test",
    "recalibrate lung.model lung --horizons=6m --at=0 --where=split=test",
    "compare lung --models=cox,landmark --terms=age+albumin --at=0:6m:3m --horizons=6m --bootstrap=100",
    "run study.toml --bootstrap=100 --out=scratch",
    "trajectories lung --measure=albumin --worse=low",
    f"worklist lung.model lung --date={DATE}",
    "monitor lung.model lung --least-shift=1 --since=2026-01-01",
]
LANGUAGES = [
    ["env", f"PYTHONPATH={ROOT}/python", f"{ROOT}/.env/python/bin/python", f"{ROOT}/bench/from_python.py"],
    ["env", f"R_LIBS={ROOT}/build/r/library", f"{ROOT}/.env/r/bin/Rscript", f"{ROOT}/bench/from_r.R"],
]


def cell(seconds: float, peak: float) -> str:
    return f"{seconds:.3f} s, {peak:.0f} MB"


def batches() -> list[str]:
    """What `predict` reads of each patient at 3 months, a thousand to a request."""
    values = pd.read_csv("lung/patients.csv", index_col="patient_id")[["age", "sex"]].to_dict("index")
    people = {key: {"at": "3m", "values": own, "measurements": []} for key, own in values.items()}
    for row in pd.read_csv("lung/measurements.csv").query("time < 92").itertuples():
        people[row.patient_id]["measurements"].append({"name": row.name, "time": row.time, "value": row.value})
    listed = list(people.values())
    return [json.dumps({"patients": listed[start : start + 1000]}) for start in range(0, len(listed), 1000)]


def over_http(task: str) -> str:
    if task not in ("predict", "worklist", "describe"):
        return ""
    bodies = batches() if task == "predict" else []
    requests: dict[str, Callable[[str], object]] = {
        "describe": lambda link: fetch(link, "models/lung"),
        "predict": lambda link: [fetch(link, "models/lung/predict", body) for body in bodies],
        "worklist": lambda link: fetch(link, "models/lung/worklist"),
    }
    cohort = ["--cohort", "lung", "--date", DATE] if task == "worklist" else []
    with started(PROGRAM, "serve", "lung.model", "--port", "0", *cohort) as (link, pid):
        start = time.perf_counter()
        requests[task](link)
        return cell(time.perf_counter() - start, megabytes(pid, "VmHWM"))


def time_interfaces(patients: int) -> None:
    measure(PROGRAM, "simulate", "lung", "lung", f"--patients={patients}", f"--extracted-on={DATE}")
    Path("study.toml").write_text(STUDY)
    for job in JOBS:
        words = job.format(patients=patients).split()
        shutil.rmtree("scratch", ignore_errors=True)
        done = measure(PROGRAM, *words, *([] if "--out=" in job else ["--out=tables"]))
        cells = [cell(done.seconds, done.megabytes)]
        for language in LANGUAGES:
            done = measure(*language, *words)
            cells.append(cell(float(done.output), done.megabytes))
        print(f"| {words[0]} | {patients:,} | {' | '.join(cells)} | {over_http(words[0])} |", flush=True)


def main() -> None:
    others = {script: [sys.executable, f"{ROOT}/bench/{script}.py"] for script in ("run", "shapes", "serving")}
    others |= {"from_python": LANGUAGES[0], "from_r": LANGUAGES[1]}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", choices=["interfaces", *others], help="by default, all")
    parser.add_argument("--patients", type=int, nargs="+", default=[1000, 20_000, 200_000])
    options = parser.parse_args()
    for part in options.parts or ["interfaces", *others]:
        print(flush=True)
        if part in others:
            subprocess.run(others[part], check=True)
            continue
        print("| task | patients | command line | Python | R | HTTP |\n|---|---|---|---|---|---|")
        for patients in options.patients:
            with tempfile.TemporaryDirectory() as folder, chdir(folder):
                time_interfaces(patients)


if __name__ == "__main__":
    main()
