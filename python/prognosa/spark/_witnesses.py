"""A few patients who between them have every name, unit and code. With them, every partition is read alike."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

import pyarrow as pa
import pyarrow.compute as pc

from prognosa.spark import _bundles
from prognosa.spark._bundles import KEY

MOST_LEVELS = 256  # a column with more is no factor, but a date or a name

# A table, a column, and any value in it.
Subject = tuple[str, str, tuple[object, ...]]


@dataclass
class Nominations:
    """For each subject, the least of (rank, patient's key)."""

    witnesses: dict[Subject, tuple[float, str]] = field(default_factory=dict)
    units: Counter[tuple[str, str]] = field(default_factory=Counter)

    def add(self, subject: Subject, key: str | None, rank: float = 0) -> None:
        if key is not None:
            self.witnesses[subject] = min((rank, key), self.witnesses.get(subject, (rank, key)))

    def merge(self, other: Nominations) -> Nominations:
        for subject, (rank, key) in other.witnesses.items():
            self.add(subject, key, rank)
        self.units += other.units
        return self

    def keys(self) -> list[str]:
        levels = Counter(subject[:2] for subject in self.witnesses if subject[0] == "patients" and subject[2])
        return sorted(
            {
                key
                for subject, (_, key) in self.witnesses.items()
                if levels[subject[:2]] <= MOST_LEVELS or not subject[2]
            }
        )

    def usual_units(self) -> dict[str, str]:
        return {name: unit for (name, unit), _ in sorted(self.units.items(), key=lambda item: (item[1], item[0]))}


def named(table: pa.Table, names: Iterable[str]) -> list[str]:
    """The table's spellings of those that it has."""
    return [own for name in names for own in table.column_names if own.strip().lower() == name.lower()]


def _groups(keys: pa.ChunkedArray, table: pa.Table, columns: list[str]) -> list[tuple[tuple[object, ...], str, int]]:
    """Each distinct row of the columns, with its least key and its count."""
    names = [f"column {place}" for place in range(len(columns))]
    keyed = pa.Table.from_arrays([keys, *table.select(columns).columns], names=[KEY, *names])
    groups = keyed.group_by(names, use_threads=False).aggregate([(KEY, "min"), (KEY, "count")]).to_pylist()
    return [(tuple(group[name] for name in names), group[f"{KEY}_min"], group[f"{KEY}_count"]) for group in groups]


def _nominate_records(kind: str, keys: pa.ChunkedArray, table: pa.Table, found: Nominations) -> None:
    names, units = named(table, ["name"]), named(table, ["unit"])
    for column in named(table, ["value", "time", "date"]):
        is_known = pc.invert(table[column].is_null(nan_is_null=True))
        keys, table = keys.filter(is_known), table.filter(is_known)
    for values, key, count in _groups(keys, table, names + units) if names else []:
        found.add((kind, "name", values), key)
        if units and None not in values:
            found.units[str(values[0]).strip(), str(values[1]).strip()] += count


def _nominate_patients(keys: pa.ChunkedArray, table: pa.Table, time: str, codes: list[str], found: Nominations) -> None:
    texts = [own.name for own in table.schema if pa.types.is_string(own.type) or pa.types.is_boolean(own.type)]
    for column in {*texts, *named(table, codes)}:
        if pc.count_distinct(table[column]).as_py() <= MOST_LEVELS:
            for values, key, _ in _groups(keys, table, [column]):
                found.add(("patients", column, (str(values),)), key)
    for column in named(table, [time]):  # the least positive time sets the follow-up of a time of 0
        if pa.types.is_floating(table[column].type) or pa.types.is_decimal(table[column].type):
            times = table[column].cast(pa.float64())
            if (least := pc.min(times.filter(pc.greater(times, 0))).as_py()) is not None:
                found.add(("least", column, ()), pc.min(keys.filter(pc.equal(times, least))).as_py(), least)


def nominate(bundle: _bundles.Bundle, time_column: str, coded_columns: list[str]) -> Nominations:
    found = Nominations()
    for kind, keyed in _bundles.of_patients(bundle, _bundles.keys_of(bundle)).items():
        keys, table = keyed[KEY], keyed.drop_columns(KEY)
        for column in table.column_names:
            found.add(
                (kind, column, ()), pc.min(keys.filter(pc.invert(table[column].is_null(nan_is_null=True)))).as_py()
            )
        if kind == "patients":
            _nominate_patients(keys, table, time_column, coded_columns, found)
        else:
            _nominate_records(kind, keys, table, found)
    return found
