"""Runs a task, and turns what it says into Python's warnings and results."""

import os
import warnings
from collections.abc import Callable
from typing import Any

from prognosa import _core
from prognosa._calls import Call, make_call
from prognosa._console import Console
from prognosa._descriptions import TASKS_THAT_MAKE_A_MODEL, tasks
from prognosa._results import Model, Result


class PrognosaWarning(UserWarning):
    """Something in the data or the fit that may make a result misleading."""


def warn(message: str) -> None:
    """The warning is at the user's line."""
    warnings.warn(message, PrognosaWarning, stacklevel=2, skip_file_prefixes=(os.path.dirname(__file__) + os.sep,))


def perform(work: Callable[[_core.Listener], _core.Answer], call: Call | None = None, *, quiet: bool = False) -> Result:
    """Gives a Model if the task makes one. `call` gives the ids their type, and its models any change."""
    messages: list[str] = []  # they wait, so that a filter that raises them does not stop the work
    console = Console()
    try:
        if quiet:
            answer = work(_core.Listener(warning=messages.append))
        else:
            answer = work(_core.Listener(console.note, messages.append, console.progress))
    finally:
        console.clear()
        for message in messages:
            warn(message)
    if answer.refusal:
        warn(answer.refusal)
    texts = answer.models
    if answer.task in TASKS_THAT_MAKE_A_MODEL:
        return Model(texts["model"], answer)
    if call is None:
        return Result(answer)
    for key in texts.keys() & call.given_models.keys():
        call.given_models[key]._text = texts[key]
    return Result(answer, call.id_type())


def run_task(task: str, parameters: dict[str, Any]) -> Result:
    """`parameters` are all those of the task's function."""
    keywords = dict(parameters)
    quiet = keywords.pop("quiet", False)
    arguments = [keywords.pop(argument.name) for argument in tasks()[task].arguments]
    call = make_call(task, arguments, keywords)
    return perform(lambda listener: _core.run(call, listener), call, quiet=quiet)
