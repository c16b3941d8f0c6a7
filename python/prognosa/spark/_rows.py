"""Tasks that give rows for each patient, and need nothing from other partitions."""

from __future__ import annotations

from collections.abc import Callable, Iterator

import pyarrow as pa
import pyarrow.compute as pc
from pyspark import AccumulatorParam, StorageLevel
from pyspark.sql import DataFrame, functions
from pyspark.sql.pandas.types import from_arrow_schema

from prognosa import _core
from prognosa._running import warn
from prognosa._tables import ID_COLUMN, arrow_table
from prognosa.spark import _bundles
from prognosa.spark._partitions import PartitionedCohort, Task

MOST_WARNINGS = 10

# Whether it is a refusal, its partition, and its text.
Messages = set[tuple[bool, int, str]]


class _Union(AccumulatorParam[Messages]):
    def zero(self, value: Messages) -> Messages:
        return set()

    def addInPlace(self, value1: Messages, value2: Messages) -> Messages:
        value1 |= value2
        return value1


def _table_of(task: Task, bundle: _bundles.Bundle, warning: Callable[[str], None] | None) -> pa.Table:
    answer = _core.run_partition(task.partition(bundle), _core.Listener(warning=warning))
    if len(answer.table_names) != 1:
        raise _core.InputError(f"a Spark data frame is one table. Ask for {' and '.join(answer.table_names)} apart.")
    table = arrow_table(answer, answer.table_names[0])
    table = table.cast(
        pa.schema([f.with_type(pa.string()) if f.type == pa.large_string() else f for f in table.schema])
    )
    return table.filter(pc.is_in(table[ID_COLUMN], _bundles.keys_of(bundle)))


def _own_rows(task: Task, bundle: _bundles.Bundle, schema: pa.Schema, warning: Callable[[str], None]) -> pa.Table:
    table = _table_of(task, bundle, warning)
    if unlike := set(table.schema) ^ set(schema):
        raise _core.InputError(
            f"its columns differ from those of other partitions, in {min(field.name for field in unlike)}. Take out "
            "any interaction with a factor, and give each column of the tables its proper type."
        )
    return table.select(schema.names)


def _tell(messages: Messages) -> None:
    told = [(is_refusal, f"partition {part}: {text}") for is_refusal, part, text in sorted(messages)]
    if refusals := [text for is_refusal, text in told if is_refusal]:
        raise _core.InputError(refusals[0])
    for _, text in told[:MOST_WARNINGS]:
        warn(text)
    if len(told) > MOST_WARNINGS:
        warn(f"the partitions have {len(told) - MOST_WARNINGS} more warnings.")


def rows_of(cohort: PartitionedCohort) -> DataFrame:
    """It is computed at once, since the partitions' warnings and refusals could not reach the user later."""
    task = cohort.task
    schema = _table_of(task.value, task.value.witnesses, None).schema
    messages = cohort.session.sparkContext.accumulator(Messages(), _Union())

    def run(batches: Iterator[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
        for row in (row for batch in batches for row in batch.to_pylist()):
            warnings: list[str] = []
            try:
                yield from _own_rows(
                    task.value,
                    _bundles.unpack(list(zip(row["kinds"], row["pieces"], strict=True))),
                    schema,
                    warnings.append,
                ).to_batches(100_000)
            except _core.InputError as error:
                messages.add({(True, row["part"], str(error))})
            messages.add({(False, row["part"], text) for text in warnings})

    columns = cohort.bundles.map(lambda item: (item[0], *map(list, zip(*item[1], strict=True))))
    bundles = cohort.session.createDataFrame(columns, "part int, kinds array<string>, pieces array<binary>")
    rows = bundles.mapInArrow(run, from_arrow_schema(schema))  # type: ignore[arg-type]
    rows = rows.withColumn(ID_COLUMN, functions.col(ID_COLUMN).cast(cohort.id_type)).persist(
        StorageLevel.MEMORY_AND_DISK
    )
    try:
        rows.count()
        _tell(messages.value)
    except BaseException:
        rows.unpersist()
        raise
    return rows
