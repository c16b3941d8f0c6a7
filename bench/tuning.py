"""Sets the tuner beside random search and Optuna's TPE, on the same folds and ranges, and prints a Markdown table."""

# The linters' environment does not hold the peers.
# mypy: disable-error-code="import-not-found"
import argparse
import json
import statistics
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import optuna
from processes import PROGRAM

FIT = ["fit", "nnet-survival", "--terms", ".", "--members", "1", "--threads", "1", "--json"]
# The tuner's own: least, most, first, and whether steps are ratios.
RANGES: dict[str, tuple[Any, Any, Any, bool]] = {
    "depth": (1, 4, 2, False),
    "width": (8, 128, 32, True),
    "learning-rate": (0.001, 0.03, 0.01, True),
    "batch-size": (64, 1024, 256, True),
    "dropout": (0.0, 0.6, 0.1, False),
    "weight-decay": (0.01, 5.0, 0.1, True),
}


def best_score(cohort: Path, seed: int, *options: str) -> float:
    done = subprocess.run([PROGRAM, *FIT, cohort, f"--seed={seed}", *options], check=True, capture_output=True)
    return float(next(row["score"] for row in json.loads(done.stdout)["trials"] if row["chosen"] == "yes"))


def by_optuna(sampler: Any, cohort: Path, seed: int, trials: int) -> float:
    """Each of its trials is a search of one point, so it has the same folds, and never stops early."""

    def score(trial: Any) -> float:
        points = []
        for name, (least, most, _, log) in RANGES.items():
            value = (trial.suggest_int if isinstance(least, int) else trial.suggest_float)(name, least, most, log=log)
            points.append(f"{name}={value}:{value}")
        return best_score(cohort, seed, "--tune=1", "--ranges", ",".join(points))

    study = optuna.create_study(direction="maximize", sampler=sampler(seed=seed))
    study.enqueue_trial({name: first for name, (_, _, first, _) in RANGES.items()})
    study.optimize(score, n_trials=trials)
    return float(study.best_value)


def race(folder: Path, seed: int, options: argparse.Namespace) -> list[float]:
    cohort = options.cohort or folder / str(seed)
    if not options.cohort:
        simulate = ["simulate", "flat", str(cohort), "--patients=800", "--covariates=30", f"--seed={seed}"]
        subprocess.run([PROGRAM, *simulate], check=True, capture_output=True)
    samplers = (optuna.samplers.RandomSampler, optuna.samplers.TPESampler)
    theirs = [by_optuna(sampler, cohort, seed, options.trials) for sampler in samplers]
    return [best_score(cohort, seed, f"--tune={options.trials}"), *theirs]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=10)
    parser.add_argument("--trials", type=int, default=40)
    parser.add_argument("--cohort", type=Path, help="a folder to use in place of the simulated cohorts")
    options = parser.parse_args()
    optuna.logging.set_verbosity(optuna.logging.WARNING)
    with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor(2) as pool:
        races = list(pool.map(lambda seed: race(Path(folder), seed, options), range(1, options.seeds + 1)))
    print("| search | best c_antolini | prognosa's lead (standard error) | seeds won by prognosa |\n|---|---|---|---|")
    for k, name in enumerate(["prognosa", "random", "TPE"]):
        leads = [scores[0] - scores[k] for scores in races]
        error = statistics.stdev(leads) / len(leads) ** 0.5
        versus = f"{statistics.mean(leads):.4f} ({error:.4f}) | {sum(lead > 0 for lead in leads)}" if k else "|"
        print(f"| {name} | {statistics.mean(scores[k] for scores in races):.4f} | {versus} |")


if __name__ == "__main__":
    main()
