"""Tables of every kind, in and out."""

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from numpy.testing import assert_allclose
from pandas.testing import assert_frame_equal

import prognosa


def coefficients(data, terms, **options):
    return prognosa.fit("cox", data, terms=terms, **options).coefficients.set_index("term")["estimate"]


@pytest.mark.parametrize(
    "convert",
    [
        lambda frame: frame,
        lambda frame: frame.convert_dtypes(),
        lambda frame: frame.convert_dtypes(dtype_backend="pyarrow"),
        lambda frame: frame.set_index("patient_id"),
        lambda frame: frame.sample(frac=1, random_state=1),
        pl.from_pandas,
        pa.table,
        lambda frame: pa.table(frame).to_reader(max_chunksize=50),
    ],
)
@pytest.mark.filterwarnings("ignore:28 of 312")
def test_any_table_is_read_as_its_file_is(pbc, pbc_folder, convert):
    terms = "age + sex + log(bili) + chol"
    found = coefficients({name: convert(table) for name, table in pbc.items()}, terms)
    assert_allclose(found, coefficients(pbc_folder, terms), rtol=1e-9)


def test_row_labels_are_no_covariate(patients):
    some = patients.loc[patients["age"] > 40, ["time", "event", "age"]]
    assert list(coefficients(some, ".").index) == ["age"]


def test_a_categorical_keeps_its_reference_level(patients):
    usual = coefficients(patients, "sex")
    turned = coefficients(patients.astype({"sex": pd.CategoricalDtype(["male", "female"])}), "sex")
    assert turned["sex=female"] == pytest.approx(-usual["sex=male"])
    as_enum = pl.from_pandas(patients).with_columns(pl.col("sex").cast(pl.Enum(["male", "female"])))
    assert coefficients(as_enum, "sex").equals(turned)


def test_categories_may_be_numbers_or_intervals(patients):
    patients["grade"] = pd.Categorical((patients["edema"] * 2).astype(int), [2, 0, 1, 9])
    assert list(coefficients(patients, "grade").index) == ["grade=0", "grade=1"]
    patients["band"] = pd.cut(patients["age"], [0, 50, 100])
    assert coefficients(patients, "band")["band=(50, 100]"] == pytest.approx(
        coefficients(patients, "I(age > 50)").item()
    )


def test_periods_are_levels(patients):
    patients["era"] = pd.PeriodIndex(np.where(patients["sex"] == "male", "1981", "1975"), freq="Y")
    assert coefficients(patients, "era")["era=1981"] == coefficients(patients, "sex").item()


def test_dates_give_days():
    dates = {"index_date": ["2020-01-01"] * 2, "death_date": ["2020-03-01", None], "last_date": ["2020-03-01"] * 2}
    snapshots = prognosa.snapshots(pd.DataFrame(dates).apply(pd.to_datetime).assign(x=1), terms="x").snapshots
    assert snapshots[["time", "event"]].to_numpy().tolist() == [[60, 1], [60, 0]]


def test_events_may_be_bools_and_times_durations(patients):
    typed = patients.assign(event=patients["event"] == 1, time=pd.to_timedelta(patients["time"], unit="D"))
    assert coefficients(typed, "age").equals(coefficients(patients, "age"))


@pytest.mark.parametrize(
    "make_ids",
    [
        lambda ids: ids * 100_000,
        lambda ids: ids + 2**60,
        lambda ids: ids.astype("int16"),
        lambda ids: ids.astype(float) * 100_000,
        lambda ids: ids.astype(str).str.zfill(5),
        lambda ids: "p" + ids.astype(str),
        lambda ids: ids.astype("category"),
    ],
)
def test_ids_come_back_as_they_went_in(patients, make_ids):
    patients["mrn"] = make_ids(patients.pop("patient_id"))
    snapshots = prognosa.snapshots(patients, terms="age", id_column="mrn").snapshots
    assert np.asarray(snapshots["patient_id"]).dtype == np.asarray(patients["mrn"]).dtype
    merged = patients.merge(snapshots, left_on="mrn", right_on="patient_id")
    assert len(merged) == len(patients)
    assert merged["age_x"].equals(merged["age_y"])


def test_rows_without_ids_are_numbered_from_one(patients, cox):
    predictions = cox.predict(patients.drop(columns="patient_id").tail(3), horizons=30).predictions
    assert predictions["patient_id"].tolist() == [1, 2, 3]


def test_simulated_ids_merge():
    cohort = prognosa.simulate("lung", patients=50)
    assert cohort.measurements["patient_id"].dtype == "int64"
    assert len(cohort.patients.merge(prognosa.snapshots(cohort, terms="age").snapshots, on="patient_id")) == 50


def test_a_changed_simulation_is_used_as_changed():
    cohort = prognosa.simulate("flat", patients=100, covariates=1)
    cohort.patients.loc[:9, "event"] = 0
    assert prognosa.check(cohort).summary["deaths"].item() == cohort.patients["event"].sum()
    cohort.patients = cohort.patients.head(60)
    assert prognosa.check(cohort).summary["patients"].item() == 60


def test_a_result_gives_its_tables_in_each_way(patients, cox):
    patients.loc[0, "bili"] = np.nan
    with pytest.warns(prognosa.PrognosaWarning):
        result = cox.predict(patients.head(2), horizons="1y")
    assert result.predictions is result["predictions"]
    assert "predictions" in dir(result)
    assert result.predictions["risk"].isna().tolist() == [True, False]
    assert "bili" in result.predictions["note"][0]
    assert_frame_equal(pl.from_arrow(result.arrow("predictions")).to_pandas(), result.predictions)
    with pytest.raises(AttributeError, match="The tables are predictions"):
        _ = result.metrics
    with pytest.raises(KeyError):
        result["metrics"]
