"""pycox's four networks for 20 epochs, then their curves and metrics. Arguments: the cohort, small or large, and the
patients to judge. Compilation is not timed."""

# The linters' environment does not hold the peers.
# mypy: disable-error-code="import-not-found, import-untyped"
import json
import sys
import time
import warnings
from typing import Any

import numpy as np
import pandas as pd
import scipy.integrate
import torch
from pycox import models
from pycox.evaluation import EvalSurv
from torchtuples.practical import MLPVanilla

WIDTHS, BATCH, RATE = ([32] * 2, 256, 0.01) if sys.argv[2] == "small" else ([256] * 4, 512, 0.001)
scipy.integrate.simps = scipy.integrate.simpson  # the name that pycox still uses
warnings.simplefilter("ignore")
torch.set_num_threads(2)
torch.set_flush_denormal(True)
torch.manual_seed(1)


def read(folder: str) -> list[Any]:
    table = pd.read_csv(f"{folder}/patients.csv", engine="pyarrow").to_numpy(np.float32)
    return [np.ascontiguousarray(part) for part in (table[:, 3:], table[:, 1], table[:, 2])]  # already standardised


def train(kind: Any, x: Any, days: Any, died: Any, epochs: int) -> Any:
    more = {}
    if kind is models.CoxPH:
        labels, network = (days, died), MLPVanilla(x.shape[1], WIDTHS, 1, dropout=0.1)
    elif kind is models.CoxTime:
        more["labtrans"] = kind.label_transform()
        labels = more["labtrans"].fit_transform(days, died)
        network = models.cox_time.MLPVanillaCoxTime(x.shape[1], WIDTHS, dropout=0.1)
    else:
        intervals = kind.label_transform(20, scheme="quantiles")
        labels = intervals.fit_transform(days, died)
        more["duration_index"] = intervals.cuts
        network = MLPVanilla(x.shape[1], WIDTHS, intervals.out_features, dropout=0.1)
    model = kind(network, torch.optim.Adam(network.parameters(), lr=RATE, fused=True), **more)
    model.fit(x, labels, batch_size=BATCH, epochs=epochs, verbose=False)
    if "duration_index" in more:
        return model.interpolate(10)
    model.compute_baseline_hazards(sample=min(1000, len(x)) if kind is models.CoxTime else None)
    return model


def concordance(model: Any, x: Any, days: Any, died: Any) -> float:
    curves = EvalSurv(model.predict_surv_df(x), days, died.astype(int), censor_surv="km")
    curves.integrated_brier_score(np.linspace(float(days.min()), float(days.max()), 100))
    return float(curves.concordance_td())


began = time.perf_counter()
training = read(sys.argv[1])
read_seconds = time.perf_counter() - began
judged = read(sys.argv[3])
seconds = {"training": 0.0, "curves": 0.0}
concordances = []
for kind in (models.CoxPH, models.DeepHitSingle, models.LogisticHazard, models.CoxTime):
    x, days, died = (part[:100] for part in training)
    concordance(train(kind, x, days, died, 1), x, days, died)
    began = time.perf_counter()
    x, days, died = training
    model = train(kind, x, days, died, 20)
    trained = time.perf_counter()
    concordances.append(concordance(model, *judged))
    seconds["training"] += trained - began
    seconds["curves"] += time.perf_counter() - trained
for job, taken in seconds.items():
    print(json.dumps({"job": job, "seconds": taken, "read_seconds": read_seconds, "c_antolini": np.mean(concordances)}))
