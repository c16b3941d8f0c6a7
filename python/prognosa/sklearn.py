"""Any of prognosa's models as a scikit-learn estimator, for scikit-survival's `y`."""

from __future__ import annotations

import copy
import functools
from collections.abc import Callable
from typing import Any, Self

import numpy as np
import pandas as pd
import pyarrow as pa
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator
from sklearn.utils.validation import check_is_fitted, validate_data

import prognosa
from prognosa._descriptions import tasks
from prognosa._running import warn
from prognosa._tables import is_table

__all__ = ["SurvivalEstimator"]

_RESERVED_COLUMNS = ("patient_id", "time", "event")
_SIGNS = {"auc": 1, "c_harrell": 1, "c_uno": 1, "c_antolini": 1, "ipa": 1, "brier": -1, "ibs": -1, "ici": -1}


class SurvivalEstimator(BaseEstimator):  # type: ignore[misc]
    """A model of the rows of `X`, each of which is a patient at time 0. Times are days.

    Parameters
    ----------
    model : str
        The kind of model, as in `prognosa.fit`.
    terms : str
        The formula. The columns of an array are x0, x1 and so on.
    horizon : days, or text such as "6m"
        The span of the risk that `predict` gives and `score` judges. By default it is the longest of a model's own
        `horizons`, or else the median of the training times.
    metric : str
        What `score` gives: c_harrell, c_uno, c_antolini, auc or ipa, or the negative of brier, ibs or ici.
    **options
        Any option of `prognosa.fit`. Each is a parameter that a search can set.

    Attributes
    ----------
    model_ : prognosa.Model
    horizon_ : days, or the text that was given
    """

    def __init__(
        self,
        model: str = "cox",
        terms: str = ".",
        *,
        horizon: float | str | None = None,
        metric: str = "c_harrell",
        **options: Any,
    ) -> None:
        self.model = model
        self.terms = terms
        self.horizon = horizon
        self.metric = metric
        self._options = options

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        return {**super().get_params(deep), **self._options}

    def set_params(self, **params: Any) -> Self:
        options = tasks()["fit"].options.keys() - super().get_params().keys()
        self._options = self._options | {name: params.pop(name) for name in options & params.keys()}
        super().set_params(**params)
        return self

    def fit(self, X: Any, y: Any) -> Self:
        """`y` is a structured array of the event, as a bool, and then the time."""
        self._sign()
        patients = _with_outcomes(self._patients(X, is_training=True), y)
        self.model_ = prognosa.fit(self.model, patients, terms=self.terms, quiet=True, **self._options)
        if self.horizon is not None:
            self.horizon_ = self.horizon
        elif self._options.get("horizons") is not None:
            self.horizon_ = float(self._predictions(patients.head(1), None)["horizon"].max())
        else:
            self.horizon_ = float(patients["time"].median())
        return self

    def predict(self, X: Any) -> NDArray[np.float64]:
        """A score that rises with the risk: the chance of death within `horizon_`."""
        risks = self._risks(self._patients(X), self.horizon_)
        if risks.shape[1] != 1:
            raise prognosa.InputError(f"horizon is {self.horizon_!r}. Give one duration.")
        return risks[:, 0]

    def predict_risk(self, X: Any, times: ArrayLike) -> NDArray[np.float64]:
        """The chance of death by each of `times`: a row for each patient, and a column for each time."""
        return self._risks_by(self._patients(X), times)

    def predict_survival_function(self, X: Any, times: ArrayLike | None = None) -> NDArray[Any]:
        """For each patient, a function from days to the chance of being alive. With `times`, a matrix of its values."""
        patients = self._patients(X)
        if times is not None:
            return 1 - self._risks_by(patients, times)
        fitted = copy.copy(self)  # which a later fit leaves alone

        @functools.lru_cache(maxsize=1)  # the functions are mostly called in turn, on the same times
        def survival_at(days: tuple[float, ...]) -> NDArray[np.float64]:
            return 1 - fitted._risks_by(patients, days)

        def function_of(row: int) -> Callable[[ArrayLike], Any]:
            return lambda days: survival_at(tuple(np.ravel(days)))[row].reshape(np.shape(days)).copy()[()]

        return np.array([function_of(row) for row in range(len(patients))], dtype=object)

    def score(self, X: Any, y: Any) -> float:
        """`metric` at `horizon_`, from `prognosa.evaluate`. Greater is better."""
        sign = self._sign()
        patients = _with_outcomes(self._patients(X), y)
        result = prognosa.evaluate(
            {self.model: self.model_},
            patients,
            at=0,
            horizons=self.horizon_,
            metrics=self.metric,
            bootstrap=0,
            threads=self._options.get("threads"),
            quiet=True,
        )
        if len(result.metrics) != 1:
            raise prognosa.InputError(f"a {self.model} model has no single {self.metric} at {self.horizon_!r}.")
        return sign * float(result.metrics["estimate"].iloc[0])

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.target_tags.required = True
        tags.input_tags.allow_nan = tags.input_tags.categorical = tags.input_tags.string = True
        return tags

    def _sign(self) -> int:
        if self.metric not in _SIGNS:
            raise prognosa.InputError(f"metric is {self.metric!r}. Choose one of {', '.join(_SIGNS)}.")
        return _SIGNS[self.metric]

    def _patients(self, X: Any, is_training: bool = False) -> pd.DataFrame:
        if not is_training:
            check_is_fitted(self)
        if is_table(X):
            validate_data(self, X, reset=is_training, skip_check_array=True)
            frame = X if isinstance(X, pd.DataFrame) else pa.table(X).to_pandas()
        else:
            frame = pd.DataFrame(validate_data(self, X, reset=is_training, ensure_all_finite=False))
        names = getattr(self, "feature_names_in_", [f"x{place}" for place in range(frame.shape[1])])
        for name in names:
            if name.strip().lower() in _RESERVED_COLUMNS:
                raise prognosa.InputError(f"X has a column '{name}', which is no predictor's name. Drop or rename it.")
        return frame.set_axis(names, axis="columns").reset_index(drop=True)

    def _predictions(self, patients: pd.DataFrame, horizons: Any) -> pd.DataFrame:
        threads = self._options.get("threads")
        return self.model_.predict(patients, at=0, horizons=horizons, threads=threads, quiet=True).predictions

    def _risks(self, patients: pd.DataFrame, horizons: Any) -> NDArray[np.float64]:
        """A column for each horizon, in rising order."""
        rows = self._predictions(patients, horizons).sort_values(["patient_id", "horizon"])
        if (absent := rows["risk"].isna()).any():
            warn(f"{absent.sum()} of the {len(rows)} risks are NaN. The first: {rows['note'][absent].iloc[0]}")
        return np.array(rows["risk"], dtype=float).reshape(len(patients), -1)

    def _risks_by(self, patients: pd.DataFrame, times: ArrayLike) -> NDArray[np.float64]:
        days, places = np.unique(np.asarray(times, dtype=float).ravel(), return_inverse=True)
        risks = np.zeros((len(patients), len(days)))
        if (is_span := days != 0).any():
            risks[:, is_span] = self._risks(patients, days[is_span])
        return risks[:, places]


def _with_outcomes(patients: pd.DataFrame, y: Any) -> pd.DataFrame:
    fields = list(getattr(getattr(y, "dtype", None), "names", None) or [])
    if len(fields) != 2 or y.dtype[0].kind != "b":
        raise prognosa.InputError(
            "y must be a structured array of the event, as a bool, and then the time. sksurv.util.Surv makes one."
        )
    if len(y) != len(patients):
        raise prognosa.InputError(f"X has {len(patients)} rows, and y has {len(y)}.")
    return patients.assign(event=y[fields[0]].astype(int), time=y[fields[1]])
