"""Times prognosa.spark on one machine at two sizes, which parts the cost of a job from that of its patients."""

import argparse
import tempfile
import time
import warnings
from collections.abc import Callable
from typing import Any

import pyarrow.parquet
from pyspark.sql import SparkSession

import prognosa
import prognosa.spark

TERMS = "age + sex + weight + varying(albumin) + ecog"
TIMES = "0:12m:1m"


def time_size(spark: SparkSession, patients: int, partitions: int) -> None:
    simulated = prognosa.simulate("lung", patients=patients)
    with tempfile.TemporaryDirectory() as folder:
        cohort = {}
        for name in ("patients", "measurements"):
            pyarrow.parquet.write_table(simulated.arrow(name), f"{folder}/{name}.parquet")
            cohort[name] = spark.read.parquet(f"{folder}/{name}.parquet")
        model = prognosa.fit("landmark", simulated, terms=TERMS, at=TIMES, quiet=True)
        spread: dict[str, Any] = {"data": cohort, "partitions": partitions}
        jobs: dict[str, Callable[[], object]] = {
            "snapshots": lambda: prognosa.spark.snapshots(**spread, terms=TERMS, at=TIMES).unpersist(),
            "predict": lambda: prognosa.spark.predict(model, **spread, horizons="1m,3m,6m").unpersist(),
            "cox": lambda: prognosa.spark.fit("cox", **spread, terms="age + sex + weight + albumin + ecog"),
            "landmark": lambda: prognosa.spark.fit("landmark", **spread, terms=TERMS, at=TIMES, quiet=True),
        }
        for name, job in jobs.items():
            start = time.perf_counter()
            job()
            rows = len(simulated.arrow("measurements"))
            print(f"| {name} | {patients:,} | {rows:,} | {time.perf_counter() - start:.1f} s |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--patients", type=int, nargs="+", default=[2000, 2000, 200_000], help="the first warms up")
    parser.add_argument("--cores", type=int, default=2)
    options = parser.parse_args()
    warnings.simplefilter("ignore", prognosa.PrognosaWarning)
    settings = {"spark.driver.memory": "6g", "spark.ui.enabled": "false", "spark.ui.showConsoleProgress": "false"}
    builder = SparkSession.builder.master(f"local[{options.cores}]").config("spark.driver.host", "127.0.0.1")
    spark = builder.config(map=dict(settings)).getOrCreate()
    spark.sparkContext.setLogLevel("ERROR")
    print("| job | patients | measurements | time |\n|---|---|---|---|")
    for patients in options.patients:
        time_size(spark, patients, options.cores)


if __name__ == "__main__":
    main()
