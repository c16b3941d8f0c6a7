"""Snapshots, scoring and exact fits on Spark, for cohorts that no one machine holds. See docs/spark.md.

`data` is a Spark data frame of patients, or a dict of `patients` and any of `measurements` and `events`. The options
are those of the same function in `prognosa`. `partitions` is how many parts the patients are dealt into.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, cast

from prognosa._results import Model, Result, load
from prognosa.spark._fitting import fit_partitions
from prognosa.spark._partitions import SparkData, partitioned
from prognosa.spark._rows import rows_of
from prognosa.spark._workers import run_with_workers

if TYPE_CHECKING:
    from pyspark.sql import DataFrame

    from prognosa._types import Data, Path

__all__ = ["compare", "fit", "predict", "run", "snapshots", "tune"]


def snapshots(data: SparkData, *, partitions: int | None = None, **options: Any) -> DataFrame:
    """What a model would see of each patient at each time. The result is computed now, and cached."""
    with partitioned("snapshots", [], data, options, partitions) as cohort:
        return rows_of(cohort)


def predict(model: Model | Path, data: SparkData, *, partitions: int | None = None, **options: Any) -> DataFrame:
    """Each patient's risks from any model. The result is computed now, and cached."""
    held = model if isinstance(model, Model) else load(model)
    with partitioned("predict", [held], data, options, partitions) as cohort:
        return rows_of(cohort)


def fit(model: str, data: SparkData, *, partitions: int | None = None, quiet: bool = False, **options: Any) -> Model:
    """The `cox`, `landmark` or `logistic` model that one machine would fit to all the patients."""
    with partitioned("fit", [model], data, options, partitions) as cohort:
        return cast(Model, fit_partitions(cohort, quiet))


def tune(model: str, data: Data | SparkData, *, trials: int, quiet: bool = False, **options: Any) -> Model:
    """`prognosa.fit` with `tune=trials`, where executors fit the trials. Each gets the whole cohort."""
    return cast(Model, run_with_workers("fit", [model, data], options | {"tune": trials}, quiet))


def compare(data: Data | SparkData, *, quiet: bool = False, **options: Any) -> Result:
    """`prognosa.compare`, where executors fit the folds and trials. Each gets the whole cohort."""
    return run_with_workers("compare", [data], options, quiet)


def run(study: Path, *, quiet: bool = False, **options: Any) -> Result:
    """`prognosa.run`, in the same way. Every executor must find the study's cohort at the same path."""
    return run_with_workers("run", [study], options, quiet)
