"""Uses the served pages in a real browser, as a clinician would."""

import base64
import csv
import io
import json

import pytest
from program import prognosa, serving
from pypdf import PdfReader
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.ui import Select, WebDriverWait

MARKUP = "<img src=x onerror=alert(1)>"
DATE = "2026-12-31"


def rewrite(path, change):
    with path.open() as file:
        rows = [change(row) for row in csv.DictReader(file)]
    with path.open("w") as file:
        writer = csv.DictWriter(file, rows[0])
        writer.writeheader()
        writer.writerows(rows)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    made = tmp_path_factory.mktemp("bedside")
    prognosa(made, "simulate", "lung", "c", "--patients", "3000", "--extracted-on", DATE)

    def marked(row):
        return row | {"patient_id": f"<b>{row['patient_id']}</b>"}

    rewrite(
        made / "c/patients.csv", lambda row: marked(row) | {MARKUP: MARKUP if int(row["patient_id"]) % 3 else "Ward"}
    )
    rewrite(made / "c/measurements.csv", marked)
    terms = f"age + `{MARKUP}` + varying(albumin) + ecog"
    prognosa(
        made, "fit", "landmark", "c", "--terms", terms, "--at", "0:12m:2m", "--where", "split=train", "-o", "lung.model"
    )
    prognosa(made, "evaluate", "lung.model", "c", "--where", "split=test", "--at", "0", "--horizons", "180", "--record")
    prognosa(made, "simulate", "claims", "claims")
    prognosa(
        made,
        "fit",
        "logistic",
        "claims",
        "--terms",
        "age + count(tr03)",
        "--at",
        "0,3m",
        "--horizons",
        "6m",
        "-o",
        "claims.model",
    )
    (made / "one").mkdir()
    (made / "one/patients.csv").write_text(f"patient_id,index_date,age,{MARKUP}\n1,2026-06-01,71,Ward\n")
    (made / "one/measurements.csv").write_text("patient_id,date,albumin,ecog\n1,2026-07-01,3.6,1\n1,2026-12-31,2.9,\n")
    return made


@pytest.fixture(scope="module")
def link(folder):
    with serving(
        folder, "lung.model", "claims.model", "--cohort", "c", "--date", DATE, "--clinician", MARKUP, "--cap", "6"
    ) as made:
        yield made


def find(browser, selector):
    return WebDriverWait(browser, 20, 0.05).until(lambda _: browser.find_element(By.CSS_SELECTOR, selector))


def named(browser, name):
    return browser.execute_script("return [...document.getElementsByName(arguments[0])]", name)


def set_date(browser, box, date):
    browser.execute_script("arguments[0].value = arguments[1]", box, date)


def open_page(browser, link):
    browser.get("about:blank")
    browser.get(link)
    find(browser, "#form input")


def fill_in(browser, link):
    open_page(browser, link)
    set_date(browser, named(browser, "index_date")[0], "2026-06-01")
    named(browser, "age")[0].send_keys("71", Keys.TAB, "Ward", Keys.TAB, "2.9")
    browser.find_element(By.XPATH, "//button[.='Add an earlier albumin']").send_keys(Keys.ENTER)
    browser.switch_to.active_element.send_keys("3.6")
    named(browser, "ecog")[0].send_keys("1")
    for box in (named(browser, "albumin")[1], named(browser, "ecog")[0]):
        set_date(browser, box.find_element(By.XPATH, "following-sibling::input"), "2026-07-01")
    named(browser, "ecog")[0].send_keys(Keys.ENTER)
    return float(find(browser, "#risk").get_attribute("data-risk"))


def predicted(folder, *more):
    words = ["predict", "lung.model", "one", "--at", DATE, "--horizons", "180", "--json"]
    return json.loads(prognosa(folder, *words, *more))


def test_the_page_gives_the_risk_of_the_command_line(browser, link, folder):
    risk = predicted(folder)["predictions"][0]["risk"]
    assert fill_in(browser, link) == risk
    dead = round(100 * risk)
    assert (
        find(browser, ".sentence").text
        == f"Of 100 people like this, about {100 - dead} are alive in 180 days and {dead} have died."
    )
    assert [len(browser.find_elements(By.CSS_SELECTOR, f".headline .{kind}")) for kind in ("alive", "dead")] == [
        100 - dead,
        dead,
    ]
    text = find(browser, "body").text
    for expected in (
        "ecog (stale)",
        "Worst case",
        "What drives",
        "Validated on: c, split=test (held out)",
        "not a medical device",
    ):
        assert expected in text
    assert "token" not in browser.current_url

    Select(named(browser, "what-if-input")[0]).select_by_visible_text("albumin")
    named(browser, "what-if-value")[0].send_keys("4", Keys.ENTER)
    expected = predicted(folder, "--what-if", "albumin=4")["what_if"][0]["what_if_risk"]
    assert float(find(browser, "#what-if").get_attribute("data-risk")) == expected
    assert len(PdfReader(io.BytesIO(base64.b64decode(browser.print_page()))).pages) == 1


def test_a_bad_value_gives_no_risk(browser, link):
    fill_in(browser, link)
    for typed, selector, expected in [
        ("3,5", ".fault:not(:empty)", "Give a number"),
        ("35", ".sections", "check its unit"),
    ]:
        box = named(browser, "albumin")[0]
        box.clear()
        box.send_keys(typed)
        assert not browser.find_elements(By.ID, "risk")
        box.send_keys(Keys.ENTER)
        assert expected in find(browser, selector).text
        assert not browser.find_elements(By.ID, "risk")


def test_events_must_be_confirmed_and_no_validation_is_said(browser, link):
    open_page(browser, link)
    Select(named(browser, "model")[0]).select_by_visible_text("claims")
    set_date(browser, named(browser, "index_date")[0], "2026-11-01")
    named(browser, "age")[0].send_keys("70", Keys.ENTER)
    assert "confirm" in find(browser, ".fault:not(:empty)").text
    browser.switch_to.active_element.send_keys(Keys.SPACE)
    named(browser, "age")[0].send_keys(Keys.ENTER)
    assert "6 months" in find(browser, "#risk").text
    assert "no recorded validation" in find(browser, "#prognosis").text


def test_the_list_is_that_of_the_command_and_keeps_markup_as_text(browser, link, folder):
    words = ["worklist", "lung.model", "c", "--date", DATE, "--clinician", MARKUP, "--cap", "6", "--json"]
    expected = json.loads(prognosa(folder, *words))["worklist"]
    open_page(browser, link)
    find(browser, "#to-list").click()
    find(browser, "#listed")
    patients = browser.find_elements(By.CSS_SELECTOR, "#listed td button")
    assert [button.text for button in patients] == [row["patient_id"] for row in expected]
    assert MARKUP in find(browser, "#listed").text
    assert not browser.find_elements(By.CSS_SELECTOR, "img, td button b")
    patients[0].click()
    assert float(find(browser, "#risk").get_attribute("data-risk")) == expected[0]["risk"]
    assert expected[0]["patient_id"] in find(browser, "#answer").text
    assert not browser.find_elements(By.CSS_SELECTOR, "img, h2 b")


def test_the_list_needs_the_token(browser, link):
    open_page(browser, link)
    browser.execute_script("sessionStorage.clear()")
    find(browser, "#to-list").click()
    assert "needs the token" in find(browser, "#list .alert").text


def test_nothing_overflows_a_narrow_window(browser, link):
    browser.set_window_size(450, 800)
    fill_in(browser, link)
    overflow = browser.execute_script("return document.documentElement.scrollWidth - innerWidth")
    browser.set_window_size(1200, 900)
    assert overflow <= 0


def test_with_no_file_it_serves_the_demo(browser, folder):
    with serving(folder) as demo:
        open_page(browser, demo)
        assert "demonstration" in find(browser, "#notices").text
        assert "trt=penicillamine (held out)" in find(browser, "#prognosis").text
