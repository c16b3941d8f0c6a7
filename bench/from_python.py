"""Times each task from Python beside the command line, and Cox beside lifelines and scikit-survival."""

import argparse
import contextlib
import functools
import shutil
import statistics
import subprocess
import tempfile
import time
import warnings
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from lifelines import CoxPHFitter
from sksurv.linear_model import CoxPHSurvivalAnalysis
from sksurv.util import Surv

import prognosa

PROGRAM = Path(__file__).resolve().parent.parent / "build/bin/prognosa"
TERMS = "age + sex + varying(albumin) + ecog"
STUDY = 'data = "lung"\nterms = "age + albumin"\nhorizons = "6m"\ntest = "split=test"\n[[model]]\nfamily = "cox"\n'
JOBS: list[tuple[str, list[str], dict[str, Any]]] = [
    ("check", ["lung"], {}),
    ("init", ["lung"], {"output": "scratch/study.toml"}),
    ("km", ["lung"], {"by": "sex"}),
    ("snapshots", ["lung"], {"terms": "age + albumin + slope(albumin, 6m)", "at": "0:12m:1m"}),
    ("fit", ["landmark", "lung"], {"terms": TERMS, "at": "0:12m:1m", "where": "split=train", "output": "lung.model"}),
    ("describe", ["lung.model"], {}),
    ("predict", ["lung.model", "lung"], {"horizons": "1m,6m", "at": "0:12m:3m"}),
    ("evaluate", ["lung.model", "lung"], {"horizons": "6m", "at": "3m", "where": "split=test", "bootstrap": 200}),
    ("explain", ["lung.model", "lung"], {"horizons": "6m", "where": "split=test"}),
    ("recalibrate", ["lung.model", "lung"], {"horizons": "6m", "at": 0, "where": "split=test"}),
    ("compare", ["lung"], {"models": "cox,landmark", "terms": "age + albumin", "horizons": "6m", "bootstrap": 100}),
    ("run", ["study.toml"], {"bootstrap": 100, "out": "scratch/study"}),
    ("trajectories", ["decline"], {"measure": "albumin", "worse": "low"}),
]


def medians(repeats: int, *works: Callable[[], object]) -> list[float]:
    """In milliseconds. The works take turns, after one round to warm up."""
    times: list[list[float]] = [[] for _ in works]
    for _ in range(repeats + 1):
        for work, own in zip(works, times, strict=True):
            shutil.rmtree("scratch", ignore_errors=True)
            Path("scratch").mkdir()
            start = time.perf_counter()
            work()
            own.append((time.perf_counter() - start) * 1000)
    return [statistics.median(own[1:]) for own in times]


def from_command_line(task: str, arguments: list[str], options: dict[str, Any]) -> None:
    """The whole process, which writes every table."""
    flags = [f"--{name.replace('_', '-')}={value}" for name, value in ({"out": "scratch/tables"} | options).items()]
    subprocess.run([PROGRAM, task, *arguments, *flags], check=True, capture_output=True)


def from_python(task: str, arguments: list[str], options: dict[str, Any]) -> object:
    """The call, and every table as a data frame."""
    result = getattr(prognosa, task)(*arguments, **options, quiet=True)
    return [result[name] for name in result.tables]


def time_tasks(patients: int, repeats: int) -> None:
    for name in ("lung", "decline"):
        prognosa.simulate(name, name, patients=patients)
    Path("study.toml").write_text(STUDY)
    for job in [("simulate", ["lung", "scratch/lung"], {"patients": patients}), *JOBS]:
        theirs, ours = medians(repeats, *(functools.partial(way, *job) for way in (from_command_line, from_python)))
        print(f"| {job[0]} | {patients:,} | {theirs:.1f} ms | {ours:.1f} ms | {ours / theirs:.2f} |", flush=True)


def time_cox(patients: int, repeats: int) -> None:
    frame = prognosa.simulate("flat", patients=patients, covariates=10).patients.drop(columns="patient_id")
    covariates, outcomes = frame.drop(columns=["time", "event"]), Surv.from_dataframe("event", "time", frame)
    fits: list[Callable[[], Any]] = [
        lambda: prognosa.fit("cox", frame, terms=".", quiet=True).coefficients["estimate"],
        lambda: CoxPHFitter().fit(frame, "time", "event").params_,
        lambda: CoxPHSurvivalAnalysis(ties="efron").fit(covariates, outcomes).coef_,
    ]
    for peer in fits[1:]:
        np.testing.assert_allclose(fits[0](), peer(), atol=1e-4)  # lifelines's own accuracy
    ours, *peers = medians(repeats, *fits)
    cells = " | ".join(f"{peer:.1f} ms" for peer in peers)
    print(f"| {patients:,} x 10 | {ours:.1f} ms | {cells} | {min(peers) / ours:.1f} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--patients", type=int, nargs="*", default=[1000, 50_000], help="the sizes for the tasks")
    parser.add_argument("--repeats", type=int, default=5, help="the median is shown")
    options = parser.parse_args()
    warnings.simplefilter("ignore", prognosa.PrognosaWarning)
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        print("| task | patients | command line | Python | ratio |\n|---|---|---|---|---|")
        for patients in options.patients:
            time_tasks(patients, options.repeats)
        print("\n| Cox | prognosa | lifelines | scikit-survival | times faster |\n|---|---|---|---|---|")
        time_cox(200, 10 * options.repeats)
        time_cox(50_000, options.repeats)


if __name__ == "__main__":
    main()
