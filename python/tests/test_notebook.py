"""Results as HTML."""

from html.parser import HTMLParser

import numpy as np

import prognosa

MARKUP = '"><script>alert(1)</script>'


class Page(HTMLParser):
    def __init__(self, result):
        super().__init__()
        self.tags = {}
        self.texts = []
        self.feed(result._repr_html_())

    def handle_starttag(self, tag, attributes):
        self.tags[tag] = dict(attributes)

    def handle_data(self, text):
        self.texts.append(text)


def test_text_stays_text_and_charts_are_sandboxed(patients):
    page = Page(prognosa.km(patients.assign(ward=np.where(patients["sex"] == "female", MARKUP, "b")), by="ward"))
    assert MARKUP in page.texts
    assert "script" not in page.tags
    assert page.tags["iframe"]["sandbox"] == "allow-scripts allow-downloads"
    assert page.tags["iframe"]["srcdoc"].rstrip().endswith("</html>")


def test_a_long_table_is_cut_and_a_task_with_no_report_has_no_charts(patients, cox):
    page = Page(cox.predict(patients, horizons="1y"))
    assert "The first 20 of 312 rows." in page.texts
    assert "None" not in page.texts
    assert "iframe" not in page.tags


def test_a_model_shows_its_coefficients_or_else_what_it_is(cox, tmp_path):
    assert f"{cox.coefficients['estimate'][0]:.4g}" in Page(cox).texts
    cox.save(tmp_path / "saved.model")
    assert "survival curves" in Page(prognosa.load(tmp_path / "saved.model")).texts
