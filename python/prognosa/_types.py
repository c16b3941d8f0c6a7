"""What the tasks take."""

import datetime
import os
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Protocol

from prognosa._results import Model, Result


class Table(Protocol):
    """A pandas or polars data frame, an Arrow table, or anything else with the Arrow C stream interface."""

    def __arrow_c_stream__(self, requested_schema: Any = None) -> object: ...


type Path = str | os.PathLike[str]
type Data = Path | Table | Mapping[str, Table] | Result
type ModelOrPath = Model | Path
type Candidates = ModelOrPath | Table | Sequence[ModelOrPath | Table] | Mapping[str, ModelOrPath | Table]
type Scalar = str | float | datetime.date | datetime.timedelta
type Value = Scalar | Iterable[Scalar] | Mapping[str, Scalar]
