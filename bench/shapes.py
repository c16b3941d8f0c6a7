"""Times cohorts of awkward shapes at two sizes, to show any job that grows faster than its input."""

import argparse
import shlex
import tempfile
from collections.abc import Callable, Iterator
from contextlib import chdir
from pathlib import Path

import numpy as np
import pandas as pd
from processes import PROGRAM, Finished, measure

Tables = dict[str, pd.DataFrame]
Shape = Callable[[int, np.random.Generator], Tables]


def patients(count: int, random: np.random.Generator, follow_up: float = 1500) -> pd.DataFrame:
    x = random.normal(size=(count, 3)).round(3)
    death = random.exponential(900 / np.exp(x @ [0.5, -0.3, 0.1]))
    contact = random.uniform(0, follow_up, count)
    columns = {"patient_id": np.arange(count), "time": np.minimum(death, contact), "event": (death <= contact) * 1}
    return pd.DataFrame(columns | {f"x{j + 1}": x[:, j] for j in range(3)})


def in_days(table: pd.DataFrame) -> pd.DataFrame:
    return table.assign(time=np.ceil(table.time))


def records(people: pd.DataFrame, owners: np.ndarray, random: np.random.Generator) -> pd.DataFrame:
    times = random.uniform(-100, people.time.to_numpy()[owners]).round(3)
    return pd.DataFrame(
        {"patient_id": owners, "time": times, "name": "lab", "value": random.normal(size=len(owners)).round(2)}
    )


def no_ties(count: int, random: np.random.Generator) -> Tables:
    return {"patients": patients(count, random)}


def many_levels(count: int, random: np.random.Generator) -> Tables:
    labels = {
        name: np.char.add("l", random.integers(size, size=count).astype(str))
        for name, size in (("site", 300), ("code", 200))
    }
    return {"patients": in_days(patients(count, random)).assign(**labels)}


def many_events(count: int, random: np.random.Generator) -> Tables:
    people = in_days(patients(count, random))
    events = records(people, np.repeat(np.arange(count), 20), random).drop(columns="value")
    ranks = (5000 ** random.uniform(size=len(events))).astype(int)
    return {"patients": people, "events": events.assign(name=np.char.add("e", ranks.astype(str)))}


def one_long_record(count: int, random: np.random.Generator) -> Tables:
    people = in_days(patients(1000, random))
    people.loc[0, "time"] = 3000
    owners = np.concatenate([np.zeros(count, int), np.repeat(np.arange(1000), 20)])
    return {"patients": people, "measurements": records(people, owners, random)}


def censored(count: int, random: np.random.Generator) -> Tables:
    return {"patients": in_days(patients(count, random, follow_up=80))}


def many_visits(count: int, random: np.random.Generator) -> Tables:
    people = in_days(patients(count, random))
    visits = records(people, np.repeat(np.arange(count), 15), random)
    return {"patients": people, "measurements": visits.assign(time=np.floor(visits.time))}


def judged(horizon: str, at: str = "0") -> list[str]:
    asked = f"m.model c --horizons {horizon} --at {at}"
    return [f"predict {asked}", f"evaluate {asked} --bootstrap 100"]


SUMMARIES = "lab + mean(lab) + max(lab, 1y) + sd(lab, 1y) + slope(lab, 6m) + bins(lab, -1, 1)"
JOBS: dict[str, tuple[Shape, list[str]]] = {
    "no ties": (
        no_ties,
        [
            "km c",
            "fit royston-parmar c --terms .",
            "fit deepsurv c --terms . --epochs 5 -o m.model",
            *judged("1y"),
            "fit cox c --terms . -o m.model",
            *judged("1y"),
            "predict m.model c --quantiles 0.5 --restricted-mean 1y",
        ],
    ),
    "300 strata": (many_levels, ["fit cox c --terms x1+x2+x3 --strata site -o m.model", *judged("1y")]),
    "200 levels": (
        many_levels,
        ["fit logistic c --terms x1+code --horizons 1y", "fit cox c --terms x1+code -o m.model", *judged("1y")],
    ),
    "5,000 events": (
        many_events,
        [
            "check c",
            "fit cox c --terms 'x1 + count(e1*)' --penalty ridge --lambda 0.1",
            "fit boosted c --terms . --horizons 1y --rounds 20",
        ],
    ),
    "one long record": (
        one_long_record,
        [
            "check c",
            f"snapshots c --terms '{SUMMARIES}' --at visits",
            "fit cox c --terms 'x1 + lab' --at visits -o m.model",
            *judged("6m", "visits"),
        ],
    ),
    "95% censored": (censored, ["fit royston-parmar c --terms .", "fit cox c --terms . -o m.model", *judged("1m")]),
    "visits": (
        many_visits,
        [
            "fit logistic c --terms x1+lab --at visits --horizons 6m",
            "fit landmark c --terms 'x1 + varying(lab)' --at visits -o m.model",
            *judged("6m", "visits"),
        ],
    ),
}


def write(shape: Shape, count: int, seed: int) -> None:
    Path("c").mkdir()
    for name, table in shape(count, np.random.default_rng(seed)).items():
        table.to_csv(f"c/{name}.csv", index=False)


def time_shape(name: str, count: int, seed: int) -> Iterator[Finished]:
    shape, commands = JOBS[name]
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        write(shape, count, seed)
        for command in commands:
            yield measure(PROGRAM, *shlex.split(command), "--out", "out")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shapes", nargs="*", help=f"some of: {', '.join(JOBS).replace('%', '%%')}")
    parser.add_argument("--size", type=int, default=100_000, help="the larger count of patients, or of one's records")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    print("| shape | command | a tenth | whole | growth | peak memory |\n|---|---|---|---|---|---|")
    for name in options.shapes or JOBS:
        small = list(time_shape(name, options.size // 10, options.seed))
        large = time_shape(name, options.size, options.seed)
        for command, tenth, whole in zip(JOBS[name][1], small, large, strict=True):
            times = f"{tenth.seconds:.2f} s | {whole.seconds:.2f} s | {whole.seconds / tenth.seconds:.1f}"
            print(f"| {name} | `{command}` | {times} | {whole.megabytes:.0f} MB |", flush=True)


if __name__ == "__main__":
    main()
