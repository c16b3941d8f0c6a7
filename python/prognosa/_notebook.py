"""A result as HTML, for a notebook."""

from collections.abc import Mapping, Sequence
from html import escape

import pandas as pd

_OPEN_TABLES = 3  # the main tables come first
_MOST_ROWS = 20


def as_html(tables: Mapping[str, pd.DataFrame], remarks: Sequence[str], page: str) -> str:
    filled = [(name, frame) for name, frame in tables.items() if len(frame) > 0]
    parts = [_section(name, _table(frame), place < _OPEN_TABLES) for place, (name, frame) in enumerate(filled)]
    parts += [f"<p>{escape(remark)}</p>" for remark in remarks]
    if page:
        # Without allow-same-origin, the page's scripts cannot reach the notebook.
        frame = (
            f'<iframe title="Charts" sandbox="allow-scripts allow-downloads" srcdoc="{escape(page)}" '
            'style="width: 100%; height: 40em; border: 1px solid #ccc; resize: vertical"></iframe>'
        )
        parts.append(_section("charts", frame, is_open=True))
    # These classes keep dollar signs in users' text from being read as mathematics.
    return f'<div class="tex2jax_ignore mathjax_ignore">{"".join(parts)}</div>'


def _section(title: str, body: str, is_open: bool) -> str:
    return f"<details{' open' if is_open else ''}><summary><b>{escape(title)}</b></summary>{body}</details>"


def _table(frame: pd.DataFrame) -> str:
    shown = frame.head(_MOST_ROWS)
    shown = shown.where(shown.notna(), float("nan"))  # or missing text would show as None
    markup: str = shown.to_html(index=False, border=0, na_rep="", float_format=_number, escape=True)
    return markup + (f"<p>The first {_MOST_ROWS} of {len(frame):,} rows.</p>" if len(frame) > _MOST_ROWS else "")


def _number(value: float) -> str:
    return f"{value:.0f}" if abs(value) >= 1000 else f"{value:.4g}"
