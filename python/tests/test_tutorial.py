import re

import pytest

import prognosa


@pytest.mark.filterwarnings("ignore::prognosa.PrognosaWarning")
def test_the_tutorial_runs(root, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {}
    for block in re.findall(r"```python\n(.*?)```", (root / "docs/python.md").read_text(), re.DOTALL):
        exec(block, names)
    assert prognosa.load("lung.model").family == "landmark"
    assert names["risks"]["risk"].between(0, 1).all()
    assert names["search"].best_score_ > 0.6
