"""Each task gives R's values, and the command line's."""

import datetime
import inspect
import runpy
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

import prognosa
from prognosa import _core

TERMS = "age + log(bili)"


def assert_same_tables(result, expected):
    assert result.tables == list(expected)
    for name, table in expected.items():
        assert len(result[name]) == len(table)
        for column in table:
            ours, theirs = ([None if pd.isna(cell) else cell for cell in t[column]] for t in (result[name], table))
            assert ours == theirs, (name, column)


def test_the_generated_functions_are_current(root):
    generator = runpy.run_path(root / "python/declare_tasks.py")
    assert generator["TARGET"].read_text() == generator["source"](), "Run ./dev declarations"


def test_every_task_is_a_function_that_names_and_explains_its_options():
    for task in _core.tasks():
        function = getattr(prognosa, task.name)
        keywords = {name.rstrip("_") for name in inspect.signature(function).parameters}
        assert keywords >= {option.name.replace("-", "_") for option in task.options}
        assert function.__doc__.startswith(task.summary)


@pytest.mark.parametrize("ties", ["efron", "breslow"])
def test_cox_is_coxph(patients, from_r, ties):
    yearly = patients.assign(time=np.ceil(patients["time"] / 365.25))
    model = prognosa.fit("cox", yearly, terms="age + sex * log(bili) + factor(edema)", ties=ties)
    assert_allclose(model.coefficients["estimate"], from_r[f"cox_{ties}"]["estimate"], rtol=1e-6)
    assert_allclose(model.coefficients["se"], from_r[f"cox_{ties}"]["se"], rtol=1e-6)
    risks = model.predict(yearly.head(5).drop(columns=["time", "event"]), horizons=[2, 5]).predictions["risk"]
    assert_allclose(risks, from_r[f"cox_{ties}_risks"]["risk"], rtol=1e-6)


def test_pooled_snapshots_are_coxph(pbc, from_r):
    model = prognosa.fit("cox", pbc, terms=["age", "log(bili)"], at=np.arange(7) * 365.25)
    assert_allclose(model.coefficients["estimate"], from_r["cox_pooled"]["estimate"], rtol=1e-6)
    assert_allclose(model.coefficients["se"], from_r["cox_pooled"]["se"], rtol=1e-6)


@pytest.mark.filterwarnings("ignore::prognosa.PrognosaWarning")
@pytest.mark.parametrize(
    ("task", "first", "options"),
    [
        ("check", [], {}),
        ("km", [], {"by": "sex", "times": "1y,5y"}),
        ("snapshots", [], {"terms": "sex + slope(bili, 2y)", "at": "0:2y:1y", "max_age": "1y"}),
        ("fit", ["landmark"], {"terms": "age + varying(albumin)", "at": "0:4y:1y"}),
        ("fit", ["boosted"], {"terms": TERMS, "horizons": "3y", "seed": 7, "learning_rate": 0.05}),
        ("fit", ["cox"], {"terms": TERMS, "penalty": "lasso", "lambda_": 0.01}),
        ("compare", [], {"models": "cox,logistic", "terms": TERMS, "horizons": "3y", "at": 0, "bootstrap": 50}),
        ("trajectories", [], {"measure": "albumin", "worse": "low", "window": "4y"}),
    ],
)
def test_a_task_gives_the_command_lines_tables(pbc, pbc_folder, command_line, task, first, options):
    flags = [f"--{name.rstrip('_').replace('_', '-')}={value}" for name, value in options.items()]
    expected = command_line(task, *first, pbc_folder, *flags)
    assert_same_tables(getattr(prognosa, task)(*first, pbc_folder, **options), expected)
    pbc = {name: table.astype({"patient_id": str}) for name, table in pbc.items()}
    assert_same_tables(getattr(prognosa, task)(*first, pbc, **options), expected)


@pytest.mark.filterwarnings("ignore::prognosa.PrognosaWarning")
@pytest.mark.parametrize("task", ["predict", "evaluate", "explain", "recalibrate"])
def test_a_task_on_a_model_gives_the_command_lines_tables(pbc_folder, command_line, tmp_path, task):
    model = prognosa.fit("cox", pbc_folder, terms=TERMS, output=tmp_path / "cox.model")
    expected = command_line(task, tmp_path / "cox.model", pbc_folder, "--horizons=2y")
    assert_same_tables(getattr(prognosa, task)(model, pbc_folder, horizons="2y"), expected)


@pytest.mark.filterwarnings("ignore::prognosa.PrognosaWarning")
def test_a_study_is_written_and_run(tmp_path):
    prognosa.simulate("flat", tmp_path / "cohort", patients=300, covariates=2)
    prognosa.init(tmp_path / "cohort", output=tmp_path / "study.toml")
    result = prognosa.run(tmp_path / "study.toml", bootstrap=0, out=tmp_path / "results")
    assert_allclose(pd.read_csv(tmp_path / "results/metrics.csv")["estimate"], result.metrics["estimate"])


def test_a_simulation_in_memory_is_the_one_in_files(tmp_path):
    prognosa.simulate("lung", tmp_path, patients=200, seed=3)
    fits = [
        prognosa.fit("cox", cohort, terms="age + sex + race + albumin").coefficients
        for cohort in (tmp_path, prognosa.simulate("lung", patients=200, seed=3))
    ]
    pd.testing.assert_frame_equal(*fits)


def test_python_values_stand_for_text(patients):
    expected = prognosa.km(patients, times="30,365.5", where="sex=female").survival
    times = [datetime.timedelta(days=30), pd.to_timedelta(365.5, unit="D")]
    pd.testing.assert_frame_equal(prognosa.km(patients, times=times, where={"sex": "female"}).survival, expected)


@pytest.mark.filterwarnings("ignore:.*apparent")
def test_evaluate_names_its_models_and_takes_predictions(patients, cox):
    def aucs(models):
        metrics = prognosa.evaluate(models, patients, horizons="5y", metrics="auc", bootstrap=0).metrics
        return dict(zip(metrics["model"], metrics["estimate"], strict=True))

    predicted = cox.predict(patients, horizons="5y")
    auc = aucs(cox)["cox"]
    assert aucs([cox, cox, predicted]) == {"cox": auc, "cox_2": auc, "predictions": auc}
    assert aucs({"data": cox, "v1.2": predicted.predictions}) == {"data": auc, "v1.2": auc}


@pytest.mark.filterwarnings("ignore:.*apparent")
def test_a_folder_with_a_models_name_is_still_a_folder(patients, cox, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "model").mkdir()
    patients.head(7).to_csv("model/patients.csv", index=False)
    assert len(cox.predict("model", horizons=30).predictions) == 7


def test_paths_need_neither_pandas_nor_pyarrow(pbc_folder):
    script = (
        f"import prognosa, sys; print(prognosa.km({str(pbc_folder)!r}));"
        "assert not {'pandas', 'pyarrow', 'numpy', 'sklearn'} & sys.modules.keys()"
    )
    assert "at_risk" in subprocess.check_output([sys.executable, "-c", script], text=True)
