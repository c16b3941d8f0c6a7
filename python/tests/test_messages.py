"""Errors, warnings and notes."""

import pickle
import subprocess
import sys
import warnings

import pandas as pd
import polars as pl
import pytest

import prognosa


def test_bad_input_is_a_value_error_that_names_the_keyword(patients):
    with pytest.raises(ValueError, match="max_age") as caught:
        prognosa.fit("cox", patients, terms="age", max_age="soon")
    assert "--" not in str(caught.value)
    assert type(pickle.loads(pickle.dumps(caught.value))) is prognosa.InputError


@pytest.mark.parametrize(
    ("make", "kind", "words"),
    [
        (lambda p: p.assign(time=-p["time"]), prognosa.InputError, "time"),
        (lambda p: p.assign(age=[1, "x"] * (len(p) // 2)), prognosa.InputError, "column 'age'"),
        (lambda p: pd.concat([p, p["age"]], axis=1), prognosa.InputError, "two columns"),
        (lambda p: p.head(0), prognosa.InputError, "no patients"),
        (lambda p: {"patients": p, "labs": p}, prognosa.InputError, "labs"),
        (lambda p: {"patients": "patients.csv"}, TypeError, "patients is a str"),
        (lambda p: "no-such-folder", prognosa.InputError, "no-such-folder"),
        (lambda p: p.to_numpy(), TypeError, "ndarray"),
        (lambda p: pl.Series(p["age"]), TypeError, "one column"),
        (lambda p: pl.from_pandas(p).lazy(), TypeError, "LazyFrame"),
        (lambda p: None, TypeError, "NoneType"),
        (prognosa.km, TypeError, "holds no cohort"),
    ],
)
def test_bad_data_is_refused(patients, make, kind, words):
    with pytest.raises(kind, match=words):
        prognosa.fit("cox", make(patients), terms="age")


@pytest.mark.parametrize(
    ("options", "kind"),
    [
        ({"times": []}, prognosa.InputError),
        ({"times": [1, float("nan")]}, prognosa.InputError),
        ({"times": [1, None]}, TypeError),
        ({"missing_codes": ["1,5"]}, prognosa.InputError),
        ({"seed": 1.5}, prognosa.InputError),
        ({"tims": 1}, TypeError),
    ],
)
def test_a_bad_option_is_refused(patients, options, kind):
    with pytest.raises(kind, match=next(iter(options))):
        prognosa.km(patients, **options)


def test_a_warning_is_at_the_users_line(patients, cox):
    with pytest.warns(UserWarning, match="apparent") as caught:
        prognosa.evaluate(cox, patients, horizons="5y", bootstrap=0, quiet=True)
    assert {(warning.category, warning.filename) for warning in caught} == {(prognosa.PrognosaWarning, __file__)}
    with warnings.catch_warnings(action="error"), pytest.raises(prognosa.PrognosaWarning):
        prognosa.evaluate(cox, patients, horizons="5y", bootstrap=0)


def test_check_gives_the_problems_of_a_cohort_that_it_refuses(patients):
    patients.loc[4, "time"] = -1
    with pytest.warns(prognosa.PrognosaWarning):
        result = prognosa.check(patients)
    assert result.refusal
    assert "error" in result.problems["severity"].tolist()


def test_notes_go_to_standard_error_unless_quiet(pbc, capfd):
    prognosa.fit("landmark", pbc, terms="age")
    said = capfd.readouterr()
    assert said.err
    assert not said.out
    prognosa.fit("landmark", pbc, terms="age", quiet=True)
    assert capfd.readouterr() == ("", "")


def failure_under_limit(limit, statement, folder):
    script = (
        f"import prognosa, resource; prognosa.simulate('flat', patients=9); resource.setrlimit({limit}); {statement}"
    )
    done = subprocess.run([sys.executable, "-c", script], cwd=folder, capture_output=True, text=True)
    return done.stderr.splitlines()[-1]


def test_a_failed_write_is_an_os_error(tmp_path):
    last_line = failure_under_limit("resource.RLIMIT_FSIZE, (99, 99)", "prognosa.simulate('flat', 'big')", tmp_path)
    assert last_line.startswith("OSError")


def test_want_of_memory_is_a_memory_error(tmp_path):
    statement = "prognosa.simulate('flat', patients=10_000_000, covariates=20, threads=1)"
    assert failure_under_limit("resource.RLIMIT_DATA, (2**29, 2**29)", statement, tmp_path).startswith("MemoryError")
