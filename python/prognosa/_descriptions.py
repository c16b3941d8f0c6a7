"""The core's tasks and options, under their names in Python."""

import functools
import keyword
from typing import NamedTuple

from prognosa import _core

TASKS_THAT_MAKE_A_MODEL = frozenset({"fit", "recalibrate"})
_ARGUMENT_NAMES = {"FILE": "model", "FILE...": "models", "OUT": "folder"}


class Argument(NamedTuple):
    name: str
    value_name: str
    is_optional: bool


class Task(NamedTuple):
    arguments: list[Argument]
    options: dict[str, _core.OptionDescription]  # by keyword
    summary: str
    details: str


def keyword_of(option: str) -> str:
    name = option.replace("-", "_")
    return f"{name}_" if keyword.iskeyword(name) else name


def _argument_of(word: str) -> Argument:
    value_name = word.strip("[]")
    name = _ARGUMENT_NAMES.get(value_name, value_name.partition(".")[0].lower())
    return Argument(name, value_name, is_optional=word.startswith("["))


@functools.cache
def tasks() -> dict[str, Task]:
    return {
        task.name: Task(
            [_argument_of(word) for word in task.arguments.split()],
            {keyword_of(option.name): option for option in task.options},
            task.summary,
            task.details,
        )
        for task in _core.tasks()
    }
