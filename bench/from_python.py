"""Times Cox on a data frame beside lifelines and scikit-survival or, given a command's words, that task alone."""

import shutil
import statistics
import sys
import time
import warnings
from collections.abc import Callable
from typing import Any

import prognosa


def medians(repeats: int, *works: Callable[[], object]) -> list[float]:
    """In milliseconds. The works take turns, after one round to warm up."""
    times: list[list[float]] = [[] for _ in works]
    for _ in range(repeats + 1):
        for work, own in zip(works, times, strict=True):
            start = time.perf_counter()
            work()
            own.append((time.perf_counter() - start) * 1000)
    return [statistics.median(own[1:]) for own in times]


def time_task(task: str, *words: str) -> None:
    """The call, with every table as a data frame."""
    options = {name.replace("-", "_"): value for name, value in (w[2:].split("=", 1) for w in words if w[:2] == "--")}

    def work() -> object:
        shutil.rmtree("scratch", ignore_errors=True)
        result = getattr(prognosa, task)(*(word for word in words if word[:2] != "--"), **options, quiet=True)
        return [result[name] for name in result.tables]

    print(medians(1, work)[0] / 1000)


def time_cox(patients: int, repeats: int) -> None:
    import numpy as np  # here, so that a task's memory does not count the peers'
    from lifelines import CoxPHFitter
    from sksurv.linear_model import CoxPHSurvivalAnalysis
    from sksurv.util import Surv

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
    warnings.simplefilter("ignore", prognosa.PrognosaWarning)
    if len(sys.argv) > 1:
        return time_task(*sys.argv[1:])
    print("| Cox | prognosa | lifelines | scikit-survival | times faster |\n|---|---|---|---|---|")
    time_cox(200, 50)
    time_cox(50_000, 5)


if __name__ == "__main__":
    main()
