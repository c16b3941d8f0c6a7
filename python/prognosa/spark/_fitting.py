"""Carries a fit's questions to the partitions, and their answers back."""

from __future__ import annotations

from collections.abc import Iterable
from functools import reduce
from operator import add, itemgetter
from typing import Any

from pyspark import RDD, StorageLevel

from prognosa import _core
from prognosa._results import Result
from prognosa._running import perform
from prognosa.spark import _bundles
from prognosa.spark._partitions import PartitionedCohort, Task

FAN_IN = 32  # the most answers that one machine adds up


def _survey(task: Task, part: int, packed: _bundles.Packed, question: bytes) -> bytes | str:
    """A refusal comes back as text. Spark would log an exception, and with it any cell that it quotes."""
    try:
        return _core.survey_partition(task.partition(_bundles.unpack(packed)), question)
    except _core.InputError as error:
        return f"partition {part}: {error}"


def _refuse_any(answers: Iterable[object]) -> None:
    for answer in answers:
        if isinstance(answer, str):
            raise _core.InputError(answer)


def _sum_in_order(parts: Iterable[tuple[int, Any]]) -> Any:
    return reduce(add, (sums for _, sums in sorted(parts, key=itemgetter(0))))


class Cluster:
    def __init__(self, cohort: PartitionedCohort) -> None:
        self._cohort = cohort
        self.rows: RDD[tuple[int, Any]] | None = None

    def _ask(self, question: bytes) -> RDD[tuple[int, bytes | str]]:
        task = self._cohort.task
        return self._cohort.bundles.map(lambda item: (item[0], _survey(task.value, item[0], item[1], question)))

    def survey(self, question: bytes) -> list[bytes | str]:
        answers = self._ask(question).values().collect()
        _refuse_any(answers)
        return answers

    def keep_rows(self, question: bytes) -> None:
        self.rows = self._ask(question).persist(StorageLevel.MEMORY_AND_DISK)
        _refuse_any(self.rows.values().filter(lambda rows: isinstance(rows, str)).collect())

    def sum(self, question: bytes) -> Any:
        assert self.rows is not None
        sums = self.rows.mapValues(lambda rows: _core.sum_rows(rows, question))
        count, fan_in = sums.getNumPartitions(), FAN_IN
        while count > fan_in:
            count = -(-count // fan_in)
            sums = sums.groupBy(lambda item: item[0] // fan_in, count, int).mapValues(_sum_in_order)
        return _sum_in_order(sums.collect())


def fit_partitions(cohort: PartitionedCohort, quiet: bool) -> Result:
    task = cohort.task.value
    cluster = Cluster(cohort)
    try:
        return perform(
            lambda listener: _core.fit_partitions(task.partition(task.witnesses), cluster, listener), quiet=quiet
        )
    finally:
        if cluster.rows is not None:
            cluster.rows.unpersist()
