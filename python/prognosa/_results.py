"""What the tasks give."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING, Any

from prognosa import _core, _tables

if TYPE_CHECKING:
    import pandas as pd
    import pyarrow as pa

    from prognosa._types import Data, Path


class Result:
    """A task's named tables. Each is a pandas data frame: `result.metrics`, or `result["metrics"]`."""

    def __init__(self, answer: _core.Answer, id_type: _tables.IdType = None) -> None:
        self._answer = answer
        self._id_type = id_type
        self._frames: dict[str, pd.DataFrame] = {}

    @property
    def tables(self) -> list[str]:
        """The names of the tables."""
        return self._answer.table_names

    @property
    def remarks(self) -> list[str]:
        """The task's closing lines, for a person."""
        return self._answer.remarks

    @property
    def refusal(self) -> str | None:
        """From `check`, why the cohort cannot be used."""
        return self._answer.refusal or None

    def arrow(self, name: str) -> pa.Table:
        """A table as the task gave it, for Arrow or polars."""
        if name not in self:
            raise KeyError(self._absence(name))
        return _tables.arrow_table(self._answer, name, self._id_type)

    def __getitem__(self, name: str) -> pd.DataFrame:
        if name not in self._frames:
            self._frames[name] = self.arrow(name).to_pandas(use_threads=False)
        return self._frames[name]

    def __getattr__(self, name: str) -> pd.DataFrame:
        if name.startswith("_"):
            raise AttributeError(name)
        if name not in self:
            raise AttributeError(self._absence(name), name=name, obj=self)
        return self[name]

    def __setattr__(self, name: str, value: Any) -> None:
        if name.startswith("_"):
            super().__setattr__(name, value)
        elif name in self:
            self._frames[name] = value
        else:
            raise AttributeError(self._absence(name))

    def __contains__(self, name: object) -> bool:
        return name in self.tables

    __iter__ = None  # or Python would try result[0]

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self.tables]

    def __repr__(self) -> str:
        return self._answer.as_text().rstrip()

    def _repr_html_(self) -> str:
        from prognosa._notebook import as_html

        return as_html({name: self[name] for name in self.tables}, self.remarks, self._answer.as_page())

    def _absence(self, name: str) -> str:
        return f"there is no table '{name}'. The tables are {', '.join(self.tables)}."

    def _current(self, name: str) -> object:
        """The table, with any change that the user has made to its data frame."""
        return self._frames[name] if name in self._frames else self.arrow(name)


class Model(Result):
    """A fitted model, with the tables of its fit, such as `coefficients`. It holds no patient's id or row."""

    def __init__(self, text: str, answer: _core.Answer | None = None) -> None:
        super().__init__(answer or _core.Answer())
        self._text = text

    @property
    def family(self) -> str:
        """The kind of model, such as `landmark`."""
        return str(self._described().arrow("model")["family"][0])

    def predict(self, data: Data, **options: Any) -> Result:
        """`prognosa.predict`, of this model."""
        from prognosa._tasks import predict

        return predict(self, data, **options)

    def save(self, path: Path) -> None:
        """Writes the model file that the command line and R read. It replaces nothing but another model."""
        _core.save_model(self._text, os.fsdecode(path))

    def __getstate__(self) -> dict[str, Any]:
        return self.__dict__ | {"_frames": {}}  # the user may have put anything in those

    def __repr__(self) -> str:
        return super().__repr__() if self.tables else repr(self._described())

    def _repr_html_(self) -> str:
        return super()._repr_html_() if self.tables else self._described()._repr_html_()

    def _absence(self, name: str) -> str:
        if self.tables:
            return super()._absence(name)
        return f"there is no table '{name}': a model file holds none of its fit's tables. See prognosa.describe."

    def _described(self) -> Result:
        from prognosa._tasks import describe

        return describe(self, quiet=True)


def load(path: Path) -> Model:
    """Reads a fitted or published model's file."""
    return Model(_core.load_model(os.fsdecode(path)))
