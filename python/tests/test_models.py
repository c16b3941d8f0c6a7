"""Models in files and pickles."""

import copy
import pickle

import pytest
from pandas.testing import assert_frame_equal

import prognosa

FAMILIES = {
    "cox": {},
    "landmark": {"at": "0:4y:1y"},
    "royston-parmar": {"knots": 1},
    "logistic": {"horizons": "2y"},
    "boosted": {"horizons": "2y"},
    "deephit": {"epochs": 3},
}
pytestmark = pytest.mark.filterwarnings("ignore::prognosa.PrognosaWarning")


@pytest.mark.parametrize("family", FAMILIES)
def test_one_file_gives_the_command_lines_risks(pbc, pbc_folder, command_line, tmp_path, family):
    model = prognosa.fit(family, pbc, terms="age + sex + albumin", **FAMILIES[family])
    model.save(tmp_path / "saved.model")
    theirs = command_line("predict", tmp_path / "saved.model", pbc_folder, "--horizons=2y", "--at=0")["predictions"]
    assert theirs["risk"].notna().all()
    for same in (model, prognosa.load(tmp_path / "saved.model"), pickle.loads(pickle.dumps(model))):
        assert same.family == family
        assert same.predict(pbc, horizons="2y", at=0).predictions["risk"].tolist() == theirs["risk"].tolist()


def test_the_command_lines_model_loads(pbc, pbc_folder, command_line, tmp_path):
    command_line("fit", "cox", pbc_folder, "--terms=age+albumin", "-o", tmp_path / "theirs.model")
    model = prognosa.load(tmp_path / "theirs.model")
    ours = prognosa.fit("cox", pbc, terms="age + albumin")
    assert_frame_equal(*(each.predict(pbc, horizons="1y").predictions for each in (model, ours)))
    assert "albumin" in repr(model)
    with pytest.raises(AttributeError, match="a model file holds none"):
        _ = model.coefficients


@pytest.mark.parametrize("family", FAMILIES)
def test_a_pickle_holds_no_patient(patients, family):
    patients["patient_id"] = "record-" + patients["patient_id"].astype(str)
    model = prognosa.fit(family, patients, terms="age + albumin", **FAMILIES[family])
    model.summary["who"] = patients["patient_id"][0]
    assert b"record-" not in pickle.dumps(model)
    assert max(len(model[name]) for name in model.tables) < len(patients)


def test_pickles_and_copies_keep_the_tables(patients, cox):
    for result in (cox, cox.predict(patients, horizons=30)):
        for twin in (pickle.loads(pickle.dumps(result)), copy.deepcopy(result)):
            assert repr(twin) == repr(result)
            for name in result.tables:
                assert_frame_equal(twin[name], result[name])


def test_a_validation_is_recorded_in_the_model(patients, cox):
    metrics = prognosa.evaluate(cox, patients, horizons="5y", metrics="auc", bootstrap=0, record=True).metrics
    assert prognosa.describe(cox).validations["estimate"].tolist() == metrics["estimate"].tolist()


def test_recalibration_leaves_the_first_model_alone(patients, cox):
    before = cox.predict(patients, horizons="2y").predictions["risk"]
    local = prognosa.recalibrate(cox, patients.assign(time=patients["time"] / 2), horizons="2y", bootstrap=0)
    assert (local.predict(patients, horizons="2y").predictions["risk"] > before).all()
    assert cox.predict(patients, horizons="2y").predictions["risk"].equals(before)


def test_saving_replaces_only_a_model(cox, tmp_path):
    (notes := tmp_path / "notes.txt").write_text("keep")
    with pytest.raises(prognosa.InputError):
        cox.save(notes)
    with pytest.raises(prognosa.InputError):
        prognosa.load(notes)
    assert notes.read_text() == "keep"
