"""Opens reports in a real browser, as a reviewer would."""

import csv
import random

import pytest
from program import prognosa
from selenium.webdriver.common.by import By
from selenium.webdriver.support.ui import Select, WebDriverWait

MARKUP = "<script>window.faults.push('markup ran')</script>"
# The page's own policy blocks every request, and the browser reports each as a violation.
WATCHER = """<script>
window.faults = [];
for (const kind of ["error", "unhandledrejection", "securitypolicyviolation"])
  addEventListener(kind, (event) => faults.push(`${kind}: ${event.message ?? event.reason ?? event.blockedURI}`), true);
console.error = (...parts) => faults.push(parts.join(" "));
</script>"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    made = tmp_path_factory.mktemp("reports")
    prognosa(made, "simulate", "decline", "c", "--patients", "1200")
    with (made / "c/patients.csv").open() as file:
        rows = list(csv.DictReader(file))
    wards = random.Random(1).choices([MARKUP, "=1+1", "rare"], [100, 100, 1], k=len(rows))
    with (made / "c/patients.csv").open("w") as file:
        writer = csv.DictWriter(file, [*rows[0], "ward"])
        writer.writeheader()
        writer.writerows(row | {"ward": ward} for row, ward in zip(rows, wards, strict=True))
    return made


def wait_for_charts(browser):
    is_drawn = (
        "return [...document.querySelectorAll('figure')].every((f) => f.querySelector('button')) || faults.length"
    )
    WebDriverWait(browser, 120, 0.05).until(lambda _: browser.execute_script(is_drawn))
    assert browser.execute_script("return faults") == []


def open_report(browser, folder, *command, status=0):
    """Gives the page's headings, after trying the last choice of every menu."""
    prognosa(folder, *command, "--report", "report.html", status=status)
    page = folder / "report.html"
    page.write_text(page.read_text().replace("<title>", f"{WATCHER}<title>", 1))
    browser.get(page.as_uri())
    wait_for_charts(browser)
    for step in (-1, 0):
        place = 0
        while place < len(menus := browser.find_elements(By.TAG_NAME, "select")):
            menu = Select(menus[place])
            menu.select_by_index(step % len(menu.options))
            wait_for_charts(browser)
            place += 1
    assert browser.execute_script("return performance.getEntriesByType('resource').map((entry) => entry.name)") == []
    assert len(browser.find_elements(By.TAG_NAME, "script")) == 4
    text = browser.find_element(By.TAG_NAME, "main").text
    assert not [word for word in ("undefined", "NaN", "null") if word in text.split()]
    return {heading.text for heading in browser.find_elements(By.TAG_NAME, "h2")}


def saved_file(browser, button, path):
    browser.execute_script("arguments[0].click()", button)
    WebDriverWait(browser, 30, 0.05).until(lambda _: path.exists() and path.stat().st_size > 0)
    return path.read_text()


def test_a_study_has_every_section_and_keeps_text_as_text(browser, folder):
    headings = open_report(browser, folder, "compare", "c", "--by", "ward", "--terms", "age + ward + albumin + ldh")
    assert headings >= {
        *("In brief", "Patients", "Sample size", "Performance over time", "Subgroups", "Calibration"),
        *("Decision curves", "What drives the risk", "The models", "What was run", "TRIPOD+AI checklist", "Tables"),
    }
    cells = [cell.text for cell in browser.find_elements(By.CSS_SELECTOR, ".overview td")]
    assert f"ward: {MARKUP}" in cells
    assert cells[cells.index("ward: rare") + 1] == "<11"

    button = browser.find_element(By.CSS_SELECTOR, "[data-table=table_one] button")
    table = saved_file(browser, button, folder / "saved/table_one.csv")
    assert '"\'=1+1"' in table
    assert '"<11"' in table
    button = browser.find_element(By.CSS_SELECTOR, "figure button")
    assert saved_file(browser, button, folder / "saved/performance-over-time.svg").startswith("<svg")


@pytest.mark.parametrize(
    ("command", "heading"),
    [
        ("km c --by ward", "Survival"),
        ("fit royston-parmar c --terms age+ward", "The smooth baseline"),
        ("fit panel c --horizons 3m --size 2", "The labs as death nears"),
        ("trajectories c --measure albumin --worse low --outcomes hospice --adjust ward", "Who is in each cluster"),
    ],
)
def test_other_reports_draw(browser, folder, command, heading):
    assert heading in open_report(browser, folder, *command.split())


def test_an_explanation_draws(browser, folder):
    prognosa(folder, "fit", "boosted", "c", "--terms", "age + ward + albumin", "--horizons", "1y", "-o", "m")
    assert "What drives the risk" in open_report(browser, folder, "explain", "m", "c")


def test_the_drift_report_shows_its_alarms(browser, folder):
    prognosa(folder, "simulate", "lung", "old", "--patients", "3000")
    prognosa(folder, "simulate", "lung", "new", "--patients", "3000", "--swing", "1", "--extracted-on", "2026-12-31")
    prognosa(folder, "fit", "landmark", "old", "--terms", "age + albumin", "--at", "0:6m:3m", "-o", "drift.model")
    headings = open_report(browser, folder, "monitor", "drift.model", "new", status=3)
    assert {"Alarms", "Inputs and predictions against training", "Calibration and AUC"} <= set(headings)
