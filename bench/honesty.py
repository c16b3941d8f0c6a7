"""A simulation study: how often each 95% interval covers the truth, and each family's calibration on new patients."""

import argparse
import functools
import math
import multiprocessing
import warnings
from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
import pandas as pd

import prognosa

EFFECTS = {"x1": 0.5, "x2": -0.25}
HORIZONS = [90, 730]
NEW = pd.DataFrame({"patient_id": ["average", "sick"], "x1": [0.0, 1.0], "x2": [0.0, -1.0]})
QUIET: dict[str, Any] = {"quiet": True, "threads": 1}
METRICS = "auc,brier,ipa,scaled_brier,discrimination_slope,c_harrell,c_uno,oe_ratio,calibration_slope"
REGRESSIONS: dict[str, dict[str, Any]] = {
    "cox": {},
    "landmark": {"at": "0:1y:6m"},
    "royston-parmar": {},
    "weibull": {},
    "logistic": {"horizons": HORIZONS},
}
LEARNERS: dict[str, dict[str, Any]] = {
    "panel": {"horizons": 730, "size": 2, "bootstrap": 0},
    "boosted": {"horizons": 730},
    "deepsurv": {},
    "deephit": {},
    "nnet-survival": {},
    "cox-time": {},
    "ensemble": {"horizons": 730, "stack": "cox,logistic,boosted,deepsurv"},
}
Findings = Iterator[tuple[str, float]]


def true_risk(people: pd.DataFrame, days: Any, by_odds: bool = False) -> Any:
    """Weibull with proportional hazards or, for the logistic model, log-logistic with proportional odds."""
    size = (days / 900) ** 1.2 * np.exp(sum(people[name].to_numpy() * effect for name, effect in EFFECTS.items()))
    return size / (1 + size) if by_odds else -np.expm1(-size)


def draw(count: int, seed: list[int], by_odds: bool = False, is_censored: bool = True) -> pd.DataFrame:
    random = np.random.default_rng(seed)
    people = pd.DataFrame({name: random.normal(size=count) for name in EFFECTS})
    chance = random.uniform(size=count)
    size = chance / (1 - chance) if by_odds else -np.log1p(-chance)
    death = np.ceil(900 * (size / -np.log1p(-true_risk(people, 900))) ** (1 / 1.2))
    contact = random.integers(1, 3000, count) if is_censored else death
    return people.assign(patient_id=np.arange(count), time=np.minimum(death, contact), event=(death <= contact) * 1)


def covers(row: Any, truth: float) -> float:
    return math.nan if math.isnan(row.lower + row.upper) else float(row.lower <= truth <= row.upper)


def of_regressions(count: int, seed: list[int]) -> Findings:
    for family, options in REGRESSIONS.items():
        by_odds = family == "logistic"
        model = prognosa.fit(family, draw(count, seed, by_odds), terms="x1 + x2", **options, **QUIET)
        if family != "royston-parmar":  # whose coefficients are on whichever scale it chose
            yield f"{family}: coefficient", covers(model.coefficients.query("term == 'x1'").iloc[0], EFFECTS["x1"])
        for row in model.predict(NEW, horizons=HORIZONS, at=0, **QUIET).predictions.itertuples():
            truth = true_risk(NEW[NEW.patient_id == row.patient_id], row.horizon, by_odds)[0]
            yield f"{family}: risk, {row.patient_id} patient, {row.horizon:.0f} days", covers(row, truth)


def of_variants(count: int, seed: list[int]) -> Findings:
    people, random = draw(count, seed), np.random.default_rng([*seed, 1])
    gappy = people.assign(x1=people.x1.mask(random.uniform(size=count) < 0.15 + 0.2 * (people.x2 > 0)))
    fits: list[tuple[str, str, pd.DataFrame, dict[str, Any]]] = [
        ("royston-parmar: coefficient", "royston-parmar", people, {"scale": "hazard"}),
        ("cox, imputed: coefficient", "cox", gappy, {"missing": "impute"}),
        ("cox, weighted: coefficient", "cox", people.assign(w=random.uniform(0.5, 2, count)), {"weight_column": "w"}),
    ]
    for name, family, data, options in fits:
        yield name, covers(prognosa.fit(family, data, terms="x1 + x2", **options, **QUIET).coefficients.iloc[0], 0.5)
    varying = prognosa.fit("landmark", people, terms="varying(x1) + x2", at="0:2y:3m", periods="none", **QUIET)
    yield "landmark: varying effect at 1 year", covers(varying.effects.query("at == 365.25").iloc[0], 0.5)


def judge(people: pd.DataFrame, resamples: int) -> pd.DataFrame:
    """The metrics of the true risks, and their differences from those of risks that know x1 alone."""
    named = {"true": true_risk(people, 730), "partial": true_risk(people.assign(x2=0), 730)}
    tables = {name: people[["patient_id"]].assign(at=0, horizon=730, risk=risk) for name, risk in named.items()}
    result = prognosa.evaluate(tables, people, horizons=730, metrics=METRICS, bootstrap=resamples, **QUIET)
    gaps = result.differences.query("metric in ('auc', 'brier')")
    return pd.concat([result.metrics.query("model == 'true'"), gaps.assign(metric="difference in " + gaps.metric)])


@functools.cache
def truths() -> dict[str, float]:
    """From so many patients that their own error is under a twentieth of a cohort's."""
    censored, whole = (draw(400_000, [0, 0], is_censored=own) for own in (True, False))
    found = {row.metric: row.estimate for row in judge(censored, 0).itertuples()}
    times = whole.time
    return found | {"survival": (times > 730).mean(), "median": times.median(), "mean": np.minimum(times, 730).mean()}


def of_summaries(count: int, seed: list[int]) -> Findings:
    people = draw(count, seed)
    curve = prognosa.km(people, times=730, restricted_mean=730, **QUIET)
    for name, table in [("survival", curve.survival), ("median", curve.medians), ("mean", curve.restricted_means)]:
        yield f"km: {name}", covers(table.iloc[0], truths()[name])
    for row in judge(people, 1000).itertuples():
        yield f"evaluate: {row.metric}", covers(row, truths()[row.metric])


def calibration(families: dict[str, dict[str, Any]], count: int, seed: list[int]) -> Findings:
    """Against the true risks of new patients at two years, so that no noise of their outcomes is added."""

    def as_cohort(people: pd.DataFrame) -> dict[str, pd.DataFrame]:
        labs = people[["patient_id", *EFFECTS]].assign(time=0, noise=np.random.default_rng(seed).permutation(people.x1))
        return {"patients": people.drop(columns=list(EFFECTS)), "measurements": labs}

    new = draw(1000, [*seed, 2])
    for family, options in families.items():
        by_odds = family == "logistic"
        model = prognosa.fit(family, as_cohort(draw(count, seed, by_odds)), terms="x1 + x2 + noise", **options, **QUIET)
        risks = model.predict(as_cohort(new), horizons=730, at=0, **QUIET).predictions.risk.to_numpy()
        known = ~np.isnan(risks)
        risks, truth = risks[known], true_risk(new, 730, by_odds)[known]
        yield f"{family}: true over predicted", truth.mean() / risks.mean()
        yield f"{family}: slope", np.polyfit(risks, truth, 1)[0] if np.ptp(risks) > 0 else math.nan
        yield f"{family}: mean error", np.abs(risks - truth).mean()


def one_cohort(study: Callable[[int, list[int]], Findings], count: int, seed: list[int]) -> list[tuple[str, float]]:
    warnings.simplefilter("ignore", prognosa.PrognosaWarning)
    return list(study(count, seed))


def repeat(study: Callable[[int, list[int]], Findings], count: int, cohorts: int, seed: int) -> dict[str, list[float]]:
    values = defaultdict(list)
    with multiprocessing.get_context("spawn").Pool() as pool:
        for findings in pool.imap(functools.partial(one_cohort, study, count), ([seed, k] for k in range(cohorts)), 10):
            for name, value in findings:
                values[name].append(value)
    return values


def describe(values: list[float], form: str) -> str:
    """The mean, with its Monte Carlo error and any cohorts that gave no value."""
    known = np.array(values)[~np.isnan(values)]
    absent = f", none in {len(values) - len(known)}" if len(known) < len(values) else ""
    return f"{known.mean():{form}} ± {known.std() / math.sqrt(len(known)):{form}}{absent}"


def main() -> None:
    studies: dict[str, Any] = {"regressions": of_regressions, "variants": of_variants, "summaries": of_summaries}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"some of {', '.join(studies)} and calibration")
    parser.add_argument("--cohorts", type=int, default=2000, help="the learners get a fortieth")
    parser.add_argument("--patients", type=int, nargs="+", default=[200, 1000], help="calibration takes the last")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    parts = options.parts or [*studies, "calibration"]
    print(f"| interval | {' | '.join(f'{count:,} patients' for count in options.patients)} |")
    for study in (studies[part] for part in parts if part in studies):
        columns = [repeat(study, count, options.cohorts, options.seed) for count in options.patients]
        for name in columns[0]:
            print(f"| {name} | {' | '.join(describe(column[name], '.1%') for column in columns)} |", flush=True)
    if "calibration" not in parts:
        return
    print("\n| family | true over predicted | slope | mean error |")
    for families, cohorts in [(REGRESSIONS, options.cohorts), (LEARNERS, options.cohorts // 40)]:
        values = repeat(functools.partial(calibration, families), options.patients[-1], cohorts, options.seed)
        for family in families:
            cells = [describe(own, ".3f") for name, own in values.items() if name.startswith(f"{family}:")]
            print(f"| {family} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
