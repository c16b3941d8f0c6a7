"""Every panel of labs at six horizons with scikit-learn, on a cohort of decedents. Arguments: the cohort and the size.

A random sample of the panels is timed on two cores, and scaled up.
"""

# The linters' environment does not hold the peers.
# mypy: disable-error-code="import-not-found, import-untyped"
import itertools
import json
import multiprocessing
import random
import sys
import time

import numpy as np
import pandas as pd
import sklearn
from sklearn.linear_model import LogisticRegression
from threadpoolctl import threadpool_limits

SAMPLE = 200
sklearn.set_config(assume_finite=True, skip_parameter_validation=True)
threadpool_limits(1)

began = time.perf_counter()
patients, records = (
    pd.read_csv(f"{sys.argv[1]}/{name}.csv", engine="pyarrow") for name in ("patients", "measurements")
)
read = time.perf_counter()

wide = records.pivot_table("value", ["patient_id", "time"], "name")
owners = patients.set_index("patient_id").loc[wide.index.get_level_values(0)]
days_left = owners["time"].to_numpy() - wide.index.get_level_values(1).to_numpy()
is_fitted = (owners["split"] == "train").to_numpy()
labs = {name: ((lab - lab[is_fitted].mean()) / lab[is_fitted].std(ddof=0)).to_numpy() for name, lab in wide.items()}


def aucs_of(panel: tuple[str, ...]) -> list[float]:
    is_complete = ~np.isnan(sum(labs[name] for name in panel))
    fitted, ranked = np.flatnonzero(is_complete & is_fitted), np.flatnonzero(is_complete & ~is_fitted)
    x, new_x = (np.array([labs[name][rows] for name in panel]).T for rows in (fitted, ranked))
    model = LogisticRegression(solver="newton-cholesky", warm_start=True)
    aucs = []
    for months in range(1, 7):
        dies = days_left <= months * 365.25 / 12
        classes = dies[fitted].astype(int)
        model.fit(x, classes, sample_weight=(len(classes) / 2 / np.bincount(classes))[classes])
        scores = new_x @ model.coef_[0]
        deaths, living = np.sort(scores[dies[ranked]]), np.sort(scores[~dies[ranked]])
        aucs.append(
            float((living.searchsorted(deaths) + living.searchsorted(deaths, "right")).mean() / 2 / len(living))
        )
    return aucs


panels = list(itertools.combinations(labs, int(sys.argv[2])))
seconds = time.perf_counter() - read
planted = aucs_of(("albumin", "ldh", "neutrophils"))
with multiprocessing.get_context("fork").Pool(2) as pool:
    began_search = time.perf_counter()
    pool.map(aucs_of, random.Random(1).choices(panels, k=SAMPLE))
    seconds += (time.perf_counter() - began_search) * len(panels) / SAMPLE
print(json.dumps({"job": "panel", "seconds": seconds, "read_seconds": read - began, "planted_auc": planted[0]}))
