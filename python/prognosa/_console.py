"""A task's notes and progress, in a terminal or a notebook."""

import sys
from typing import Any

_ERASE_LINE = "\r\x1b[K"
_BAR_WIDTH = 20


def _is_notebook() -> bool:
    ipython = sys.modules.get("IPython")
    return ipython is not None and hasattr(ipython.get_ipython(), "kernel")


def _write(text: str) -> None:
    if sys.stderr is not None:
        sys.stderr.write(text)
        sys.stderr.flush()


class Console:
    def __init__(self) -> None:
        self._has_line = False
        self._output: Any = None

    def note(self, message: str) -> None:
        self.clear()
        _write(f"{message}\n")

    def progress(self, label: str, done: int, total: int) -> None:
        if done >= total:
            self.clear()
        elif _is_notebook():
            import html

            self._show(f'<label>{html.escape(label)} <progress value="{done}" max="{total}"></progress></label>')
        elif sys.stderr is not None and sys.stderr.isatty():
            bar = "#" * (_BAR_WIDTH * done // total)
            _write(f"{_ERASE_LINE}{label} [{bar:<{_BAR_WIDTH}}] {done}/{total}")
            self._has_line = True

    def clear(self) -> None:
        if self._has_line:
            _write(_ERASE_LINE)
            self._has_line = False
        if self._output is not None:
            self._show("")

    def _show(self, markup: str) -> None:
        if self._output is None:
            self._output = sys.modules["IPython"].display.display({"text/html": markup}, raw=True, display_id=True)
        else:
            self._output.update({"text/html": markup}, raw=True)
