"""Tables on their way to the core and back. pandas and pyarrow are slow to import, so that waits for a table."""

from __future__ import annotations

import sys
from typing import TYPE_CHECKING, Any, NamedTuple

from prognosa import _core

if TYPE_CHECKING:
    import pandas as pd
    import pyarrow as pa

ID_COLUMN = "patient_id"
type IdType = pa.DataType | str | None  # None leaves ids as text


class Input(NamedTuple):
    frame: _core.Frame
    schema: pa.Schema


def is_table(value: object) -> bool:
    return hasattr(type(value), "__arrow_c_stream__")


def read(table: Any, name: str) -> Input:
    import pyarrow as pa

    factors: list[str] = []
    if (pandas := sys.modules.get("pandas")) and isinstance(table, pandas.DataFrame):
        table = arrow_of_pandas(table, name)
        factors = [field.name for field in table.schema if pa.types.is_dictionary(field.type)]
    if not is_table(table):
        raise TypeError(f"{name} is a {type(table).__name__}. Give a pandas, polars or Arrow table.")
    try:
        reader = pa.RecordBatchReader.from_stream(table)
    except pa.ArrowInvalid:
        raise TypeError(f"{name} is one column. Give a whole table.") from None
    return Input(_core.Frame(reader.__arrow_c_stream__(), factors), reader.schema)


def arrow_of_pandas(frame: pd.DataFrame, name: str) -> pa.Table:
    """pandas's own export is slower, and would turn a filtered frame's row labels into a covariate."""
    import pandas as pd
    import pyarrow as pa

    named_levels = [level for level in frame.index.names if level is not None and level not in frame.columns]
    columns = [*((level, frame.index.get_level_values(level)) for level in named_levels), *frame.items()]
    arrays = []
    for label, column in columns:
        values = column.array if isinstance(column.dtype, pd.api.extensions.ExtensionDtype) else column.to_numpy()
        if isinstance(getattr(values, "categories", values).dtype, pd.IntervalDtype | pd.PeriodDtype):
            values = pd.Categorical(values).rename_categories(str)  # Arrow has no such types
        try:
            arrays.append(pa.array(values, from_pandas=True))
        except (pa.ArrowInvalid, pa.ArrowTypeError, pa.ArrowNotImplementedError, OverflowError):
            raise _core.InputError(
                f"{name}: column '{label}' is not all numbers, all text or all dates. Convert it with astype."
            ) from None
    return pa.Table.from_arrays(arrays, names=[str(label) for label, _ in columns])


def numeric_id_type(patients: pa.Schema, id_column: str) -> IdType:
    """The type of ids that are numbers. The core gives every id back as text."""
    import pyarrow as pa

    types = [field.type for field in patients if field.name.strip().lower() == id_column.lower()]
    if not types:
        return "int64"  # the rows are numbered
    found = types[0].value_type if pa.types.is_dictionary(types[0]) else types[0]
    is_number = pa.types.is_integer(found) or pa.types.is_floating(found) or pa.types.is_decimal(found)
    return found if is_number else None


def arrow_table(answer: _core.Answer, name: str, id_type: IdType = None) -> pa.Table:
    import pyarrow as pa

    table = pa.RecordBatchReader.from_stream(answer.table(name)).read_all()
    place = table.schema.get_field_index(ID_COLUMN)
    if id_type is None or place < 0:
        return table
    return table.set_column(place, ID_COLUMN, table.column(place).cast(id_type))
