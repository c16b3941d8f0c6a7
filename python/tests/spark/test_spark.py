import json
import re
import subprocess
from pathlib import Path

import pandas as pd
import pyarrow as pa
import pytest
from pyspark.sql import functions

import prognosa
import prognosa.spark
from prognosa.spark import _fitting

ROOT = Path(__file__).parents[3]
pytestmark = pytest.mark.filterwarnings("ignore::prognosa.PrognosaWarning")


def assert_same(actual, expected, tolerance=1e-8):
    pd.testing.assert_frame_equal(actual, expected, rtol=tolerance, atol=tolerance, check_dtype=False)


def in_order(frame, keys=("patient_id", "at", "horizon")):
    frame = frame.sort_values([key for key in keys if key in frame], ignore_index=True)
    return frame.fillna({"note": ""}) if "note" in frame else frame


@pytest.mark.parametrize(
    ("family", "options"),
    [
        ("cox", {"terms": "rcs(age, c(50, 65, 80)) + sex * albumin + factor(ecog)", "strata": "split"}),
        ("landmark", {"terms": "age + sex + varying(albumin)", "at": "0:12m:3m", "periods": "3m"}),
        ("logistic", {"terms": "age + sex + slope(albumin, 6m)", "at": "3m,6m", "horizons": "6m"}),
    ],
)
def test_a_fit_is_that_of_one_machine(spread, local, family, options):
    ours = prognosa.spark.fit(family, spread, partitions=2, covariance=True, **options)
    theirs = prognosa.fit(family, local, covariance=True, **options)
    for name in {"coefficients", "covariance", "effects", "periods"} & set(theirs.tables):
        assert_same(ours[name], theirs[name])
    assert_same(ours.summary, theirs.summary[ours.summary.columns])
    asked = {"horizons": "6m", "at": "3m"}
    assert_same(ours.predict(local, **asked).predictions, theirs.predict(local, **asked).predictions)
    assert json.loads(ours._text)["provenance"] == json.loads(theirs._text)["provenance"]


def test_sums_over_many_partitions_go_up_a_tree(spread, local, monkeypatch):
    monkeypatch.setattr(_fitting, "FAN_IN", 2)
    options = {"terms": "age + sex", "outcome": "event"}
    ours = prognosa.spark.fit("logistic", spread["patients"], partitions=5, **options)
    assert_same(ours.coefficients, prognosa.fit("logistic", local["patients"], **options).coefficients)


def test_one_model_file_gives_the_risks_of_the_command_line(spread, tmp_path):
    def run(*words):
        return subprocess.run(
            [ROOT / "build/bin/prognosa", *words], cwd=tmp_path, check=True, capture_output=True
        ).stdout

    run("simulate", "lung", "cohort", "--patients", "1500", "--seed", "11")
    run("fit", "boosted", "cohort", "--terms", "age + albumin", "--at", "0,3m", "--horizons", "3m", "-o", "m.model")
    expected = pd.DataFrame(json.loads(run("predict", "m.model", "cohort", "--json"))["predictions"])
    expected.patient_id = expected.patient_id.astype(int)
    actual = prognosa.spark.predict(tmp_path / "m.model", spread, partitions=3).toPandas()
    assert_same(in_order(actual).risk.to_frame(), in_order(expected).risk.to_frame(), 1e-12)


def test_partitions_that_lack_a_name_or_differ_in_unit_are_read_alike(spark):
    ids = list(range(12))
    local = {
        "patients": pa.table({"patient_id": ids, "time": [0.0, 0.2, *ids[2:]], "event": [1, 0] * 6}),
        "measurements": pa.table(
            {
                "patient_id": [*ids, 7],
                "time": [0] * 13,
                "name": ["albumin"] * 12 + ["rare"],
                "value": [35.0] * 5 + [3.1] * 7 + [1.0],
                "unit": ["g/L"] * 5 + ["g/dL"] * 7 + [None],
            }
        ),
        "events": pa.table({"patient_id": [3], "time": [-1], "name": ["chemo"]}),
    }
    spread = {name: spark.createDataFrame(table) for name, table in local.items()}
    actual = prognosa.spark.snapshots(spread, terms=".", partitions=5).toPandas()
    expected = prognosa.snapshots(local, terms=".").snapshots
    assert_same(in_order(actual)[expected.columns], expected, 1e-12)
    assert set(actual.albumin.round(6)) == {3.5, 3.1}


def test_what_one_partition_finds_reaches_the_user(spread):
    patients = spread["patients"]
    last = patients.agg(functions.max("patient_id")).first()[0]

    def with_time(value):
        return patients.withColumn("time", functions.when(patients.patient_id == last, value).otherwise(patients.time))

    with pytest.raises(prognosa.InputError, match=rf"partition \d.*patient {last} has a time below 0"):
        prognosa.spark.fit("cox", with_time(-1), terms="age", partitions=2)
    with pytest.raises(prognosa.InputError, match="below 0"):
        prognosa.spark.snapshots(with_time(-1), terms="age", partitions=2)
    with pytest.warns(prognosa.PrognosaWarning, match="left out of fitting"):
        prognosa.spark.snapshots(with_time(None), terms="age", partitions=2)


def test_what_needs_one_machine_is_refused(spread):
    with pytest.raises(prognosa.InputError, match="`penalty` needs all the patients on one machine"):
        prognosa.spark.fit("cox", spread["patients"], terms="age", penalty="lasso", partitions=1)
    with pytest.raises(prognosa.InputError, match="centiles"):
        prognosa.spark.snapshots(spread["patients"], terms="rcs(age, 4)", partitions=1)
    with pytest.raises(prognosa.InputError, match="no column 'patient_id'"):
        prognosa.spark.snapshots(spread["patients"].drop("patient_id"), terms="age")


def jobs_of(spark, work):
    count = spark.sparkContext._jsc.sc().dagScheduler().numTotalJobs
    before = count()
    return work(), count() - before


def test_executors_fit_the_folds(spark, local):
    options = {"models": "cox,boosted", "terms": "age + albumin", "horizons": "6m", "folds": 3, "bootstrap": 20}
    ours, jobs = jobs_of(spark, lambda: prognosa.spark.compare(local, **options))
    assert jobs == 6
    assert_same(ours.metrics, prognosa.compare(local, **options).metrics, 1e-12)


def test_executors_fit_the_trials(spark, local):
    options = {"terms": "age + albumin", "epochs": 5}
    ours, jobs = jobs_of(spark, lambda: prognosa.spark.tune("deepsurv", local, trials=2, **options))
    assert jobs == 10
    assert_same(ours.trials, prognosa.fit("deepsurv", local, tune=2, **options).trials, 1e-12)


def test_the_tutorial_runs(spark, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {}
    for block in re.findall(r"```python\n(.*?)```", (ROOT / "docs/spark.md").read_text(), re.DOTALL):
        exec(block, names)
    assert names["risks"].count() == 2 * names["cohort"]["patients"].count()
