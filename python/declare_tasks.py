"""Writes prognosa/_tasks.py: a function for each of the core's tasks, with its signature and docstring."""

import sys
import textwrap
import types
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from prognosa._core import OptionDescription
    from prognosa._descriptions import Argument, Task

TARGET = Path(__file__).parent / "prognosa/_tasks.py"
WIDTH = 120
ARGUMENTS = {
    "DATA": (
        "Data",
        "A path, a pandas, polars or Arrow table of patients, a dict of patients, measurements and events, or the "
        "result of simulate.",
    ),
    "FILE": ("ModelOrPath", "A model, or the path of its file."),
    "FILE...": (
        "Candidates",
        "A model, a table of predictions, or the path of either. Or a list of those, or a dict that names them.",
    ),
    "MODEL": ("str", "The kind of model."),
    "NAME": ("str", "One of the names above."),
}
TYPES_OF_KINDS = {"flag": "bool", "whole_number": "int", "number": "float"}
WORDS = ("COLUMN", "KIND", "METRIC", "NAME")
QUIET = "Show no notes or progress. Warnings are still given."
HEAD = '''\
"""The tasks. `./dev declarations` writes this file from the core's declarations, so do not edit it."""

from __future__ import annotations

from typing import TYPE_CHECKING, cast

from prognosa._running import run_task

if TYPE_CHECKING:
    from prognosa._results import Model, Result
    from prognosa._types import Candidates, Data, ModelOrPath, Path, Value
'''


def type_and_help(argument: "Argument") -> tuple[str, str]:
    return ARGUMENTS.get(argument.value_name, ("Path", "A path."))


def type_of(option: "OptionDescription") -> str:
    takes_words_too = option.value_name in ("DATE", "DURATION") or "|" in option.value_name
    if option.kind.name in TYPES_OF_KINDS and not takes_words_too:
        return TYPES_OF_KINDS[option.kind.name]
    if option.value_name == "DATA":
        return "Data"
    if option.name == "model":
        return "ModelOrPath"
    if option.value_name.partition(".")[0] in ("FILE", "DIR"):
        return "Path"
    is_word = option.kind.name == "text" and ("|" in option.value_name or option.value_name in WORDS)
    return "str" if is_word else "Value"


def help_of(option: "OptionDescription") -> str:
    scope = f" {option.group}." if option.group.startswith("For ") and "every" not in option.group else ""
    has_default = option.fallback and option.kind.name != "flag"
    return option.help + (f" Default: {option.fallback}." if has_default else "") + scope


def wrapped(text: str, indent: int) -> list[str]:
    """Each line of `text` keeps its own indent."""
    lines = []
    for line in text.replace("\\", "\\\\").splitlines():
        margin = " " * (indent + len(line) - len(line.lstrip()))
        lines += textwrap.wrap(
            line.lstrip(), WIDTH, initial_indent=margin, subsequent_indent=margin, break_on_hyphens=False
        ) or [""]
    return lines


def docstring_of(task: "Task") -> list[str]:
    entries = [(argument.name, type_and_help(argument)[1]) for argument in task.arguments]
    for keyword, option in task.options.items():
        entries.append((f"{keyword} : {option.value_name or 'bool'}", help_of(option)))
    lines = [f'    """{task.summary}.', "", *wrapped(task.details.strip(), 4), "", "    Parameters", "    ----------"]
    for heading, text in [*entries, ("quiet : bool", QUIET)]:
        lines += [f"    {heading}", *wrapped(text, 8)]
    return [*lines, '    """']


def function_of(name: str, task: "Task", makes_model: bool) -> str:
    parameters = [
        *(f"{a.name}: {type_and_help(a)[0]}{' | None = None' if a.is_optional else ''}" for a in task.arguments),
        "*",
        *(f"{keyword}: {type_of(option)} | None = None" for keyword, option in task.options.items()),
        "quiet: bool = False",
    ]
    call = f'run_task("{name}", locals())'
    return "\n".join(
        [
            f"def {name}(",
            *(f"    {parameter}," for parameter in parameters),
            f") -> {'Model' if makes_model else 'Result'}:",
            *docstring_of(task),
            f'    return cast("Model", {call})' if makes_model else f"    return {call}",
        ]
    )


def source() -> str:
    from prognosa._descriptions import TASKS_THAT_MAKE_A_MODEL, tasks

    names = "".join(f'    "{name}",\n' for name in sorted(tasks()))
    functions = [function_of(name, task, name in TASKS_THAT_MAKE_A_MODEL) for name, task in tasks().items()]
    return "\n\n\n".join([f"{HEAD}\n__all__ = [\n{names}]", *functions]) + "\n"


if __name__ == "__main__":
    sys.modules["prognosa._tasks"] = types.ModuleType("prognosa._tasks")  # the old one may be absent or broken
    TARGET.write_text(source())
