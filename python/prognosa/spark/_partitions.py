"""A cohort dealt out over Spark's partitions, by patient."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from functools import reduce
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc
from pyspark import RDD, Broadcast, StorageLevel, TaskContext
from pyspark.sql import Column, DataFrame, functions, types

from prognosa import _core
from prognosa._calls import make_call
from prognosa.spark import _bundles
from prognosa.spark._bundles import KEY
from prognosa.spark._witnesses import Nominations, nominate

SparkData = DataFrame | Mapping[str, DataFrame | None]

KINDS = ("patients", "measurements", "events")
ROWS_PER_PARTITION = 2_000_000


@dataclass(frozen=True)
class Task:
    """What every executor needs to run its part."""

    name: str
    arguments: list[object]
    options: dict[str, Any]
    witnesses: pa.Table
    usual_units: dict[str, str]

    def partition(self, bundle: pa.Table) -> _core.Partition:
        """The bundle, with the witnesses whom it lacks as guests."""
        guests = self.witnesses.filter(pc.invert(pc.is_in(self.witnesses[KEY], _bundles.keys_of(bundle))))
        tables = _bundles.tables_in(pa.concat_tables([bundle, guests]))
        call = make_call(self.name, [*self.arguments, tables], {"threads": 1} | self.options)
        return _core.Partition(call, _bundles.keys_of(guests).to_pylist(), self.usual_units)


@dataclass(frozen=True)
class PartitionedCohort:
    bundles: DataFrame  # a row a partition: its number, and its bundle
    task: Broadcast[Task]
    id_type: types.DataType

    def numbered(self) -> RDD[tuple[int, bytes]]:
        return self.bundles.rdd.map(lambda row: (row.part, bytes(row.bundle)))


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


def _pack(batches: Iterator[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
    if gathered := list(batches):
        part = context.partitionId() if (context := TaskContext.get()) else 0
        packed = _bundles.to_bytes(pa.Table.from_batches(gathered))
        yield pa.record_batch({"part": pa.array([part], pa.int32()), "bundle": [packed]})


def _deal(frames: dict[str, DataFrame], id_column: str, count: int | None) -> DataFrame:
    tagged = [
        frame.select(
            functions.trim(_column(_id_field(frame, kind, id_column)).cast("string")).alias(KEY),
            functions.struct(*map(_column, frame.schema.fields)).alias(kind),
        )
        for kind, frame in frames.items()
    ]
    rows = reduce(lambda first, second: first.unionByName(second, allowMissingColumns=True), tagged)
    if count is None:
        count = max(rows.sparkSession.sparkContext.defaultParallelism, math.ceil(rows.count() / ROWS_PER_PARTITION))
    return rows.repartition(count, KEY).mapInArrow(_pack, "part int, bundle binary")  # type: ignore[arg-type]


def _find_witnesses(bundles: DataFrame, options: dict[str, Any]) -> tuple[pa.Table, dict[str, str]]:
    time_column = options.get("time_column") or "time"
    coded = [options.get("event_column") or "event", *filter(None, [options.get("outcome")])]
    tables = bundles.rdd.map(lambda row: _bundles.from_bytes(row.bundle))
    found = tables.map(lambda bundle: nominate(bundle, time_column, coded)).fold(Nominations(), Nominations.merge)
    keys = pa.array(found.keys(), pa.string())
    if len(keys) == 0:
        raise _core.InputError("the table patients has no rows with an id.")
    parts = tables.map(lambda bundle: _bundles.to_bytes(_bundles.of_patients(bundle, keys))).collect()
    return pa.concat_tables(map(_bundles.from_bytes, parts)), found.usual_units()


@contextmanager
def partitioned(
    task: str, arguments: list[object], data: SparkData, options: dict[str, Any], count: int | None
) -> Iterator[PartitionedCohort]:
    """`arguments` are those before the data. The partitions are cached while this lasts."""
    frames = _frames_in(data)
    make_call(task, [*arguments, "data"], options)  # a misspelt option need not wait for the shuffle
    if count is not None and count < 1:
        raise _core.InputError("`partitions` must be 1 or more.")
    id_column = options.get("id_column") or "patient_id"
    bundles = _deal(frames, id_column, count).persist(StorageLevel.MEMORY_AND_DISK)
    try:
        shared = Task(task, arguments, options, *_find_witnesses(bundles, options))
        id_type = _id_field(frames["patients"], "patients", id_column).dataType
        yield PartitionedCohort(bundles, bundles.sparkSession.sparkContext.broadcast(shared), id_type)
    finally:
        bundles.unpersist()
