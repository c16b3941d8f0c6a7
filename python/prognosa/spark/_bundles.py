"""A bundle is one Arrow table with all that some patients have. Each row is a row of one of the cohort's tables."""

from __future__ import annotations

import pyarrow as pa
import pyarrow.compute as pc

KEY = "key"  # the patient's id as text. Each other column is a struct, named for its table


def to_bytes(bundle: pa.Table) -> bytes:
    sink = pa.BufferOutputStream()
    with pa.ipc.new_stream(sink, bundle.schema) as writer:
        writer.write_table(bundle)
    return bytes(sink.getvalue())


def from_bytes(packed: bytes) -> pa.Table:
    return pa.ipc.open_stream(packed).read_all()


def of_patients(bundle: pa.Table, keys: pa.Array) -> pa.Table:
    return bundle.filter(pc.is_in(bundle[KEY], keys))


def keys_of(bundle: pa.Table) -> pa.Array:
    """Those of the patients table."""
    return bundle[KEY].filter(bundle["patients"].is_valid()).combine_chunks()


def rows_in(bundle: pa.Table, kind: str) -> tuple[pa.ChunkedArray, pa.Table]:
    """One of the cohort's tables, and the key of each of its rows."""
    own = bundle.select([KEY, kind]).filter(bundle[kind].is_valid())
    if kind == "patients":
        own = own.sort_by(KEY)  # a shuffle leaves them in any order, and sums would differ in their last digit
    return own[KEY], pa.Table.from_arrays(own[kind].flatten(), names=[field.name for field in own[kind].type])


def tables_in(bundle: pa.Table) -> dict[str, pa.Table]:
    return {kind: rows_in(bundle, kind)[1] for kind in bundle.column_names if kind != KEY}
