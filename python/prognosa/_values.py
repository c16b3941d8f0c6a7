"""An option's value, as the command line would have it."""

import datetime
import math
import numbers
import os
from collections.abc import Iterable, Mapping

from prognosa._core import InputError


def text_of(keyword: str, value: object, separator: str = ",") -> str:
    if isinstance(value, Mapping):
        items = [f"{name}={_scalar_text(keyword, item)}" for name, item in value.items()]
    elif isinstance(value, Iterable) and not isinstance(value, str | bytes):
        items = [_scalar_text(keyword, item) for item in value]
    else:
        return _scalar_text(keyword, value)
    if not items:
        raise InputError(f"{keyword} is empty. Give it a value, or leave it out.")
    if separator == "," and any("," in item for item in items):
        raise InputError(f"{keyword}: an item holds a comma, which would make two of it.")
    return separator.join(items)


def _scalar_text(keyword: str, value: object) -> str:
    match value:
        case str() | os.PathLike():
            return os.fsdecode(value)
        case bool():
            return "true" if value else "false"
        case datetime.timedelta():
            return _scalar_text(keyword, value / datetime.timedelta(days=1))
        case datetime.datetime() if value.time() == datetime.time():
            return value.date().isoformat()
        case datetime.date():
            return value.isoformat()
    match getattr(getattr(value, "dtype", None), "kind", None):  # NumPy's scalars, without importing it
        case "b":
            return _scalar_text(keyword, bool(value))
        case "m" | "M":
            raise TypeError(f"{keyword} takes datetime's dates and durations, or pandas's, and not NumPy's.")
    if isinstance(value, numbers.Integral):
        return str(int(value))
    if isinstance(value, numbers.Real):
        if math.isnan(value):
            raise InputError(f"{keyword} is NaN. Give it a value, or leave it out.")
        return repr(float(value)).removesuffix(".0")
    raise TypeError(f"{keyword} cannot be a {type(value).__name__}. Give text, a number, or a list of them.")
