"""300 trees of 31 leaves for death within 180 days, by LightGBM. Takes the cohort, and new patients for the AUC."""

# The linters' environment does not hold the peers.
# mypy: disable-error-code="import-not-found, import-untyped"
import json
import sys
import time
from typing import Any

import lightgbm
import numpy as np
import pandas as pd
from sklearn.metrics import roc_auc_score

SETTINGS = {"objective": "binary", "learning_rate": 0.05, "force_col_wise": True, "num_threads": 2, "verbose": -1}
WAYS: dict[str, dict[str, Any]] = {"exact": {}, "quantised": {"use_quantized_grad": True, "num_grad_quant_bins": 16}}


def known_outcomes(folder: str) -> tuple[Any, Any]:
    patients = pd.read_csv(f"{folder}/patients.csv", engine="pyarrow")
    is_known = ((patients["time"] > 180) | (patients["event"] == 1)).to_numpy()
    return patients.iloc[:, 3:].to_numpy(np.float32)[is_known], (patients["time"] <= 180).to_numpy()[is_known]


began = time.perf_counter()
x, died = known_outcomes(sys.argv[1])
read_seconds = time.perf_counter() - began
new_x, new_died = known_outcomes(sys.argv[2])
for way, settings in WAYS.items():
    began = time.perf_counter()
    model = lightgbm.train(SETTINGS | settings, lightgbm.Dataset(x, died), 300)
    line = {"job": "trees", "peer": way, "seconds": time.perf_counter() - began, "read_seconds": read_seconds}
    print(json.dumps(line | {"auc": roc_auc_score(new_died, model.predict(new_x))}))
