"""The estimator, beside scikit-survival's."""

import pickle

import numpy as np
import polars as pl
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.base import clone
from sklearn.exceptions import NotFittedError
from sklearn.model_selection import GridSearchCV, KFold
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sksurv.linear_model import CoxPHSurvivalAnalysis
from sksurv.metrics import as_integrated_brier_score_scorer, concordance_index_censored
from sksurv.util import Surv

import prognosa
from prognosa.sklearn import SurvivalEstimator

TIMES = [2000.0, 400.0, 1000.0, 400.0]


@pytest.fixture
def X(patients):
    return patients[["age", "albumin"]].assign(log_bili=np.log(patients["bili"]))


@pytest.fixture
def y(patients):
    return Surv.from_arrays(patients["event"] == 1, patients["time"], "died", "days")


@pytest.mark.filterwarnings("ignore:Support for the dataframe interchange")  # scikit-learn's use of polars
@pytest.mark.parametrize("convert", [lambda X: X, lambda X: X.to_numpy(), pl.from_pandas])
def test_cox_is_scikit_survivals(X, y, convert):
    ours = SurvivalEstimator(ties="breslow").fit(convert(X), y)
    theirs = CoxPHSurvivalAnalysis(tol=1e-12).fit(X, y)
    expected = np.array([curve(TIMES) for curve in theirs.predict_survival_function(X)])
    assert_allclose(ours.model_.coefficients["estimate"], theirs.coef_, rtol=1e-6)
    assert_allclose(ours.predict_risk(convert(X), TIMES), 1 - expected, rtol=1e-6)
    assert_allclose(ours.predict_survival_function(convert(X), TIMES), expected, atol=1e-7)
    curves = ours.predict_survival_function(convert(X))
    assert_allclose([curve(TIMES) for curve in curves], expected, atol=1e-7)
    assert curves[0](0) == 1
    assert_array_equal(np.argsort(ours.predict(convert(X))), np.argsort(theirs.predict(X)))


def test_the_score_is_harrells_up_to_the_horizon(X, y):
    fitted = SurvivalEstimator(horizon="5y").fit(X[:200], y[:200])
    test = y[200:]
    expected = concordance_index_censored(
        test["died"] & (test["days"] <= 1826.25), test["days"], fitted.predict(X[200:])
    )
    assert fitted.score(X[200:], test) == pytest.approx(expected[0])
    assert -0.25 < fitted.set_params(metric="brier").score(X[200:], test) < 0


def test_a_search_sets_any_option_inside_a_pipeline(X, y):
    pipeline = make_pipeline(StandardScaler(), SurvivalEstimator(penalty="lasso", metric="brier"))
    grid = {"survivalestimator__lambda_": [0.3, 0.001]}
    search = GridSearchCV(pipeline, grid, cv=KFold(3, shuffle=True, random_state=1), error_score="raise", n_jobs=2)
    assert search.fit(X, y).best_params_ == {"survivalestimator__lambda_": 0.001}
    assert_array_equal(pickle.loads(pickle.dumps(search)).predict(X), search.predict(X))


def test_scikit_survivals_scorers_take_it(X, y):
    ours, theirs = (
        as_integrated_brier_score_scorer(estimator, [400, 1000, 2000]).fit(X, y).score(X, y)
        for estimator in (SurvivalEstimator(ties="breslow"), CoxPHSurvivalAnalysis(tol=1e-12))
    )
    assert ours == pytest.approx(theirs)


def test_a_clone_has_the_parameters_and_no_fit(X, y):
    first = SurvivalEstimator("boosted", horizons=["1y", "3y"], leaves=3).fit(X, y)
    assert first.horizon_ == 1095.75
    second = clone(first)
    assert second.get_params() == first.get_params()
    assert second.set_params(leaves=4).get_params()["leaves"] == 4 != first.get_params()["leaves"]
    with pytest.raises(NotFittedError):
        second.predict(X)
    with pytest.raises(ValueError, match="leafs"):
        second.set_params(leafs=4)


@pytest.mark.filterwarnings("ignore:1 of 3 rows")
def test_a_patient_with_no_risk_keeps_a_row(X, y):
    fitted = SurvivalEstimator().fit(X, y)
    expected = fitted.predict(X[:3])
    X.loc[1, "age"] = expected[1] = np.nan
    with pytest.warns(prognosa.PrognosaWarning, match="age"):
        assert_array_equal(fitted.predict(X[:3]), expected)


def test_bad_input_is_refused(X, y):
    with pytest.raises(prognosa.InputError, match="column 'Time'"):
        SurvivalEstimator().fit(X.assign(Time=y["days"]), y)
    with pytest.raises(prognosa.InputError, match="structured"):
        SurvivalEstimator().fit(X, y[["days", "died"]])
    with pytest.raises(prognosa.InputError, match="rows"):
        SurvivalEstimator().fit(X, y[:9])
    with pytest.raises(prognosa.InputError, match="oe_ratio"):
        SurvivalEstimator(metric="oe_ratio").fit(X, y)
    with pytest.raises(ValueError, match="feature names"):
        SurvivalEstimator().fit(X, y).predict(X[X.columns[::-1]])
