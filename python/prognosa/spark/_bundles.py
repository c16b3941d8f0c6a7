"""A bundle is all that some patients have: a cohort's tables by name, each with a last column of keys."""

from __future__ import annotations

from collections.abc import Iterable

import pyarrow as pa
import pyarrow.compute as pc

Bundle = dict[str, pa.Table]
Packed = list[tuple[str, bytes]]  # pieces of tables, each under its table's name

KEY = "prognosa key"  # the patient's id as text


def to_bytes(table: pa.Table) -> bytes:
    sink = pa.BufferOutputStream()
    with pa.ipc.new_stream(sink, table.schema, options=pa.ipc.IpcWriteOptions(compression="zstd")) as writer:
        writer.write_table(table)
    return bytes(sink.getvalue())


def pack(bundle: Bundle) -> Packed:
    return [(kind, to_bytes(table)) for kind, table in bundle.items()]


def joined(pieces: Iterable[tuple[str, pa.Table]]) -> Bundle:
    tables: dict[str, list[pa.Table]] = {}
    for kind, table in pieces:
        tables.setdefault(kind, []).append(table)
    return {kind: pa.concat_tables(own, promote_options="default") for kind, own in tables.items()}


def unpack(packed: Packed) -> Bundle:
    return joined((kind, pa.ipc.open_stream(piece).read_all()) for kind, piece in packed)


def keys_of(bundle: Bundle) -> pa.Array:
    """Those of the patients table."""
    return bundle["patients"][KEY].combine_chunks().drop_null() if "patients" in bundle else pa.array([], pa.string())


def of_patients(bundle: Bundle, keys: pa.Array) -> Bundle:
    return {kind: table.filter(pc.is_in(table[KEY], keys)) for kind, table in bundle.items()}


def tables_in(bundle: Bundle) -> Bundle:
    """A shuffle leaves the patients in any order, and sums would differ in their last digit."""
    return {
        kind: (table.sort_by(KEY) if kind == "patients" else table).drop_columns(KEY) for kind, table in bundle.items()
    }
