"""From Python's arguments to the core's call."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from prognosa import _core, _tables
from prognosa._descriptions import tasks
from prognosa._results import Model, Result, load
from prognosa._values import text_of

if TYPE_CHECKING:
    import pyarrow as pa

_COHORT_TABLES = ("patients", "measurements", "events")


class Call(_core.Call):
    """The core's call, with what it takes to give its answer back."""

    def __init__(self) -> None:
        super().__init__()
        self.given_models: dict[str, Model] = {}
        self.schemas: dict[str, dict[str, pa.Schema]] = {}

    def id_type(self) -> _tables.IdType:
        if self.task == "simulate":
            return "int64"
        patients = self.schemas.get("data", {}).get("patients")
        options = self.options
        if patients is None or "mapping" in options:
            return None
        return _tables.numeric_id_type(patients, options.get("id-column", _tables.ID_COLUMN))

    def hold(self, name: str, value: object) -> str:
        """Keeps a model or tables, and gives the key that stands for them."""
        if isinstance(value, str | os.PathLike):
            return _Path(os.fsdecode(value))
        key, count = name, 1
        while self.has(key):
            count += 1
            key = f"{name}_{count}"
        if isinstance(value, Model):
            self.given_models[key] = value
        else:
            inputs = {table: _tables.read(held, label) for table, label, held in _tables_in(name, value)}
            self.set_tables(key, {table: read.frame for table, read in inputs.items()})
            self.schemas[key] = {table: read.schema for table, read in inputs.items()}
        return key

    def has(self, key: str) -> bool:
        return key in self.given_models or key in self.schemas

    def word_for(self, word: str) -> str:
        """A file that has the name of a key is still the file."""
        return f"./{word}" if isinstance(word, _Path) and self.has(word) else word


class _Path(str):
    """Text from the user, as against a key."""


def _tables_in(name: str, value: object) -> list[tuple[str, str, object]]:
    """Each table's name in the cohort, its name in a message, and itself."""
    if isinstance(value, Result):
        if "patients" not in value:
            raise TypeError(f"{name} is a result that holds no cohort. Give one of its tables.")
        value = {table: value._current(table) for table in _COHORT_TABLES if table in value}
    if isinstance(value, Mapping):
        if "patients" not in value or any(table not in _COHORT_TABLES for table in value):
            raise _core.InputError(
                f"{name} has the keys {list(value)}. A dict holds the table patients, and any of measurements and "
                "events."
            )
        return [(table, table, held) for table, held in value.items() if held is not None]
    return [("patients", name, value)]


def _hold_candidates(call: Call, given: Any) -> list[str]:
    if isinstance(given, Mapping):
        named = {str(name): load(c) if isinstance(c, str | os.PathLike) else c for name, c in given.items()}
        return [call.hold(name, _predictions_in(candidate)) for name, candidate in named.items()]
    listed = given if isinstance(given, Sequence) and not isinstance(given, str) else [given]
    return [call.hold(c.family if isinstance(c, Model) else "predictions", _predictions_in(c)) for c in listed]


def _predictions_in(candidate: object) -> object:
    if isinstance(candidate, Result) and "predictions" in candidate:
        return candidate._current("predictions")
    return candidate


def make_call(task: str, arguments: Sequence[object], keywords: Mapping[str, object]) -> Call:
    """An argument or keyword that is None is left out."""
    description = tasks()[task]
    call = Call()
    words: list[str] = []
    for argument, value in zip(description.arguments, arguments, strict=False):
        if value is None and argument.is_optional:
            continue
        if argument.value_name == "FILE...":
            words += _hold_candidates(call, value)
        elif argument.value_name in ("DATA", "FILE"):
            words.append(call.hold(argument.name, value))
        elif isinstance(value, str | os.PathLike):
            words.append(os.fsdecode(value))
        else:
            raise TypeError(f"{task}: {argument.name} is a {type(value).__name__}, and must be text.")

    options = {}
    for keyword, value in keywords.items():
        if value is None:
            continue
        if (option := description.options.get(keyword)) is None:
            raise TypeError(f"{task}() got an unexpected keyword argument '{keyword}'")
        if option.value_name == "DATA" or (option.value_name == "FILE" and isinstance(value, Model)):
            options[option.name] = call.hold(keyword, value)
        else:
            text = text_of(keyword, value, " + " if option.value_name == "FORMULA" else ",")
            options[option.name] = _Path(text) if option.value_name == "FILE" else text

    call.task = task
    call.arguments = [call.word_for(word) for word in words]
    call.options = {name: call.word_for(word) for name, word in options.items()}
    call.models = {key: model._text for key, model in call.given_models.items()}
    return call
