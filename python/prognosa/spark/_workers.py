"""Lends Spark's executors to a task, for the fits of its folds and tuning trials."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from pyspark import SparkContext
from pyspark.sql import DataFrame, SparkSession

from prognosa import _core
from prognosa._calls import make_call
from prognosa._results import Result
from prognosa._running import perform

MOST_AT_ONCE = 256  # each holds a thread of the driver


class Workers:
    def __init__(self, context: SparkContext, task: str, arguments: list[object], options: dict[str, Any]) -> None:
        self._context = context
        self.request = context.broadcast((task, arguments, options))

    def fit(self, job: bytes) -> bytes:
        request = self.request
        return (
            self._context.parallelize([job], 1)
            .map(lambda own: _core.fit_job(make_call(*request.value), own))
            .collect()[0]
        )


def _collected(value: object) -> object:
    if isinstance(value, Mapping):
        return {name: _collected(table) for name, table in value.items()}
    return value.toArrow() if isinstance(value, DataFrame) else value


def run_with_workers(task: str, arguments: list[object], options: dict[str, Any], quiet: bool) -> Result:
    context = SparkSession.active().sparkContext
    arguments = [_collected(argument) for argument in arguments]
    options = {name: _collected(value) for name, value in options.items()}
    call = make_call(task, arguments, options)
    workers = Workers(context, task, arguments, options)
    count = min(context.defaultParallelism, MOST_AT_ONCE)
    try:
        return perform(lambda listener: _core.run_with_workers(call, workers, count, listener), call, quiet=quiet)
    finally:
        workers.request.destroy()
