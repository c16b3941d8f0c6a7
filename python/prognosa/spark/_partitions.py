"""A cohort dealt out over Spark's partitions, by patient."""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from functools import reduce
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc
from pyspark import RDD, Broadcast, StorageLevel
from pyspark.sql import Column, DataFrame, SparkSession, functions, types
from pyspark.sql.pandas.types import to_arrow_schema

from prognosa import _core
from prognosa._calls import make_call
from prognosa.spark import _bundles
from prognosa.spark._bundles import KEY, Bundle, Packed
from prognosa.spark._witnesses import Nominations, nominate

SparkData = DataFrame | Mapping[str, DataFrame | None]

KINDS = ("patients", "measurements", "events")
PART = "prognosa part"
ROWS_PER_PARTITION = 2_000_000
BATCHES_PER_PIECE = 500  # of 10,000 rows, by default


@dataclass(frozen=True)
class Task:
    """What every executor needs to run its part."""

    name: str
    arguments: list[object]
    options: dict[str, Any]
    witnesses: Bundle
    usual_units: dict[str, str]

    def partition(self, bundle: Bundle) -> _core.Partition:
        """The bundle, with the witnesses whom it lacks as guests."""
        everybody = _bundles.keys_of(self.witnesses)
        guests = everybody.filter(pc.invert(pc.is_in(everybody, _bundles.keys_of(bundle))))
        whole = _bundles.joined([*bundle.items(), *_bundles.of_patients(self.witnesses, guests).items()])
        call = make_call(self.name, [*self.arguments, _bundles.tables_in(whole)], {"threads": 1} | self.options)
        return _core.Partition(call, guests.to_pylist(), self.usual_units)


@dataclass(frozen=True)
class PartitionedCohort:
    session: SparkSession
    bundles: RDD[tuple[int, Packed]]  # one a partition, under its number
    task: Broadcast[Task]
    id_type: types.DataType


def _frames_in(data: SparkData) -> dict[str, DataFrame]:
    given = data if isinstance(data, Mapping) else {"patients": data}
    frames = {kind: frame for kind, frame in given.items() if frame is not None}
    if not all(isinstance(frame, DataFrame) for frame in frames.values()):
        raise TypeError("data must be a Spark data frame, or a dict of them. For other tables, use prognosa itself.")
    if "patients" not in frames or any(kind not in KINDS for kind in frames):
        raise _core.InputError(f"data has the keys {list(frames)}. Give patients, and any of measurements and events.")
    if "events" in frames:
        _field(frames["events"], "events", "name", "Give each event a row of its own.")
    return frames


def _field(frame: DataFrame, kind: str, name: str, remedy: str) -> types.StructField:
    for field in frame.schema.fields:
        if field.name.strip().lower() == name.lower():
            return field
    raise _core.InputError(f"the table {kind} has no column '{name}'. {remedy}")


def _column(field: types.StructField) -> Column:
    """A timestamp becomes the session's wall clock, whichever way it reaches Arrow."""
    column = functions.col("`" + field.name.replace("`", "``") + "`")
    return column.cast("timestamp_ntz").alias(field.name) if field.dataType == types.TimestampType() else column


def _id_field(frame: DataFrame, kind: str, name: str) -> types.StructField:
    field = _field(frame, kind, name, "Name it with `id_column`.")
    if not isinstance(field.dataType, types.IntegralType | types.StringType):
        raise _core.InputError(f"{kind}, column {field.name}: ids must be whole numbers or text. Cast the column.")
    return field


def _keyed(frame: DataFrame, kind: str, id_column: str) -> DataFrame:
    key = functions.trim(_column(_id_field(frame, kind, id_column)).cast("string"))
    return frame.select(*map(_column, frame.schema.fields), key.alias(KEY))


def _split(batches: Iterator[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
    """Rows cross the shuffle as a few compressed pieces, which is several times faster than one by one."""
    for some in itertools.batched(batches, BATCHES_PER_PIECE):
        table = pa.Table.from_batches(some).sort_by(PART)
        start = 0
        for run in pc.value_counts(table[PART]).to_pylist():
            piece = _bundles.to_bytes(table.slice(start, run["counts"]).drop_columns(PART))
            yield pa.record_batch({"part": [run["values"]], "piece": [piece]})
            start += run["counts"]


def _deal(frames: dict[str, DataFrame], count: int) -> RDD[tuple[int, Packed]]:
    pieces = [
        frame.withColumn(PART, functions.pmod(functions.xxhash64(frame[KEY]), functions.lit(count)))
        .mapInArrow(_split, "part long, piece binary")  # type: ignore[arg-type]
        .withColumn("kind", functions.lit(kind))
        for kind, frame in frames.items()
    ]
    numbered = reduce(lambda first, second: first.union(second), pieces).rdd.map(
        lambda row: (row.part, (row.kind, bytes(row.piece)))
    )
    return numbered.groupByKey(count, int).mapValues(list)


def _find_witnesses(
    bundles: RDD[tuple[int, Packed]], empty: Bundle, options: dict[str, Any]
) -> tuple[Bundle, dict[str, str]]:
    time_column = options.get("time_column") or "time"
    coded = [options.get("event_column") or "event", *filter(None, [options.get("outcome")])]
    tables = bundles.values().map(_bundles.unpack)
    found = tables.map(lambda bundle: nominate(bundle, time_column, coded)).fold(Nominations(), Nominations.merge)
    keys = pa.array(found.keys(), pa.string())
    if len(keys) == 0:
        raise _core.InputError("the table patients has no rows with an id.")
    pieces = tables.flatMap(lambda bundle: _bundles.pack(_bundles.of_patients(bundle, keys))).collect()
    return _bundles.unpack(_bundles.pack(empty) + pieces), found.usual_units()


@contextmanager
def partitioned(
    task: str, arguments: list[object], data: SparkData, options: dict[str, Any], count: int | None
) -> Iterator[PartitionedCohort]:
    """`arguments` are those before the data. The partitions are cached while this lasts."""
    make_call(task, [*arguments, "data"], options)  # a misspelt option need not wait for the shuffle
    id_column = options.get("id_column") or "patient_id"
    frames = {kind: _keyed(frame, kind, id_column) for kind, frame in _frames_in(data).items()}
    session = frames["patients"].sparkSession
    if count is None:
        rows = sum(frame.count() for frame in frames.values())
        count = max(session.sparkContext.defaultParallelism, math.ceil(rows / ROWS_PER_PARTITION))
    if count < 1:
        raise _core.InputError("`partitions` must be 1 or more.")
    bundles = _deal(frames, count).persist(StorageLevel.MEMORY_AND_DISK)
    try:
        empty = {kind: to_arrow_schema(frame.schema).empty_table() for kind, frame in frames.items()}
        shared = Task(task, arguments, options, *_find_witnesses(bundles, empty, options))
        id_type = _id_field(frames["patients"], "patients", id_column).dataType
        yield PartitionedCohort(session, bundles, session.sparkContext.broadcast(shared), id_type)
    finally:
        bundles.unpersist()
