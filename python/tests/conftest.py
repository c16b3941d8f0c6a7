import json
import subprocess
from pathlib import Path

import pandas as pd
import pytest

import prognosa

ROOT = Path(__file__).resolve().parents[2]
PBC = ROOT / "examples/pbcseq"


@pytest.fixture(scope="session")
def root():
    return ROOT


@pytest.fixture(scope="session")
def from_r():
    """Values that R made, by tests/reference/make_values.R."""
    return json.loads((ROOT / "tests/reference/values.json").read_text())


@pytest.fixture(scope="session")
def command_line():
    def tables_of(*words):
        done = subprocess.run([ROOT / "build/bin/prognosa", *words, "--json"], check=True, capture_output=True)
        return {name: pd.DataFrame(rows) for name, rows in json.loads(done.stdout).items()}

    return tables_of


@pytest.fixture(scope="session")
def pbc_folder():
    return PBC


@pytest.fixture
def pbc():
    return {
        name: pd.read_csv(PBC / f"{name}.csv", float_precision="round_trip") for name in ("patients", "measurements")
    }


@pytest.fixture
def patients(pbc):
    """One table, with each patient's first labs."""
    first = pbc["measurements"].query("time == 0")[["patient_id", "bili", "albumin", "edema"]]
    return pbc["patients"].merge(first)


@pytest.fixture
def cox(patients):
    return prognosa.fit("cox", patients, terms="age + log(bili) + albumin")
