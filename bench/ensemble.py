"""Held-out IPA of each family, the ensemble and scikit-survival's models, over fixed splits of some cohorts."""

# The linters' environment does not hold the peers.
# mypy: disable-error-code="import-not-found, import-untyped"
import argparse
import json
import subprocess
import tempfile
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from processes import ENVIRONMENT, PROGRAM
from sksurv.ensemble import GradientBoostingSurvivalAnalysis, RandomSurvivalForest
from sksurv.util import Surv

PEERS = {
    "sksurv-forest": lambda seed: RandomSurvivalForest(min_samples_leaf=15, random_state=seed),
    "sksurv-boosting": lambda seed: GradientBoostingSurvivalAnalysis(random_state=seed),
}
OUTCOME = ["patient_id", "time", "event"]


def prognosa(*words: object) -> Any:
    command = [str(PROGRAM), *map(str, words), "--json"]
    return json.loads(subprocess.run(command, check=True, capture_output=True, env=ENVIRONMENT).stdout)


def nonlinear_cohort(patients: int = 3000) -> Any:
    """A U shape, a threshold, an interaction and a straight line, with five columns of noise."""
    random = np.random.default_rng(1)
    x = random.normal(size=(patients, 10))
    log_hazard = 0.4 * x[:, 0] ** 2 + 1.0 * (x[:, 1] > 0.5) + 0.6 * x[:, 2] * x[:, 3] + 0.4 * x[:, 4]
    death = np.ceil(900 * (random.exponential(size=patients) / np.exp(log_hazard)) ** (1 / 1.2))
    last_contact = np.ceil(random.uniform(90, 1500, patients))
    outcome = {"patient_id": range(patients), "time": np.minimum(death, last_contact), "event": death <= last_contact}
    return pd.DataFrame(outcome | {f"x{j}": x[:, j] for j in range(10)}).astype({"event": int})


def at_index_date(data: str) -> Any:
    if data == "nonlinear":
        return nonlinear_cohort()
    rows = pd.DataFrame(prognosa("snapshots", data, "--terms", ".")["snapshots"])
    return rows.drop(columns=["at", "split", "fold"], errors="ignore")


def split(cohorts: list[Any], seed: int) -> Any:
    """Two thirds of the first cohort train. The second tests or, if there is none, the other third."""
    train = cohorts[0].sample(frac=2 / 3, random_state=seed)
    test = cohorts[1] if len(cohorts) > 1 else cohorts[0].drop(train.index)
    both = pd.concat([train.assign(split="train"), test.assign(split="test")], join="inner", ignore_index=True)
    return both.assign(patient_id=both.index)


def peer_risks(name: str, rows: Any, horizons: list[float], seed: int) -> Any:
    is_train = rows["split"] == "train"
    x = pd.get_dummies(rows.drop(columns=[*OUTCOME, "split"]), drop_first=True).astype(float)
    x = x.fillna(x[is_train].median())
    model = PEERS[name](seed).fit(x[is_train], Surv.from_dataframe("event", "time", rows[is_train]))
    alive = model.predict_survival_function(x[~is_train], return_array=True)
    steps = np.searchsorted(model.unique_times_, horizons, side="right") - 1
    risks = pd.DataFrame(1 - alive[:, steps], index=rows["patient_id"][~is_train], columns=horizons)
    return risks.reset_index().melt("patient_id", var_name="horizon", value_name="risk").assign(at=0)


def mean_ipas(rows: Any, horizons: str, seed: int, folder: Path) -> Any:
    """Each model's IPA, averaged over the horizons. The peers' risks are kept in the folder, since they are slow."""
    folder.mkdir(parents=True, exist_ok=True)
    data = folder / "patients.csv"
    rows.to_csv(data, index=False)
    files = [folder / f"{name}.csv" for name in PEERS]
    for file in files:
        if not file.exists():
            peer_risks(file.stem, rows, [float(days) for days in horizons.split(",")], seed).to_csv(file, index=False)
    scoring = ["--horizons", horizons, "--metrics", "ipa", "--bootstrap", 0]
    metrics = prognosa("evaluate", *files, data, "--where", "split=test", *scoring)["metrics"]
    metrics += prognosa("compare", data, "--test", "split=test", "--seed", seed, *scoring)["metrics"]
    return pd.DataFrame(metrics).groupby("model", sort=False)["estimate"].mean()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cohorts", nargs="+", help="DATA:DAYS,DAYS. DATA may be TRAIN+TEST, or 'nonlinear'")
    parser.add_argument("--splits", type=int, default=20)
    parser.add_argument("--work", type=Path, help="a folder that keeps the peers' risks between runs")
    options = parser.parse_args()
    columns = {}
    with tempfile.TemporaryDirectory() as scratch:
        for cohort in options.cohorts:
            data, horizons = cohort.split(":")
            name = "+".join(Path(part).stem for part in data.split("+"))
            parts = [at_index_date(part) for part in data.split("+")]
            work = (options.work or Path(scratch)) / name
            seeds = range(1, options.splits + 1)
            ipas = pd.DataFrame([mean_ipas(split(parts, seed), horizons, seed, work / str(seed)) for seed in seeds])
            lead = ipas["ensemble"] - ipas[ipas.drop(columns=["ensemble", *PEERS]).mean().idxmax()]
            columns[name] = pd.concat([ipas.mean(), pd.Series({"lead": lead.mean(), "paired se": lead.sem()})])
    table = pd.DataFrame(columns)
    print(table.assign(mean=table.mean(axis=1, skipna=False)).round(4).to_string())


if __name__ == "__main__":
    main()
