"""Remakes report.png, the README's picture of the demo's report.

After `./dev browser` has made its environment: .env/browser/bin/python docs/take_picture.py prognosa-demo/report.html
"""

import os
import sys
from pathlib import Path

from selenium import webdriver  # type: ignore[import-not-found]
from selenium.webdriver.support.wait import WebDriverWait  # type: ignore[import-not-found]

TARGET = Path(__file__).with_name("report.png")
IS_DRAWN = "return [...document.querySelectorAll('figure')].every((figure) => figure.querySelector('button'))"
# Leaves the title, the head of the ranking and the calibration charts.
CROP = """
const isKept = (section) => ['In brief', 'Calibration'].includes(section.querySelector('h2').textContent);
const others = [...document.querySelectorAll('main section')].filter((section) => !isKept(section));
const details = document.querySelectorAll('nav, footer, h2, .note, .cards, .controls, button, tbody tr:nth-child(n+6)');
for (const element of [...others, ...details]) element.style.display = 'none';
document.querySelector('header').style.paddingBlock = '16px 2px';
document.querySelector('main').style.paddingBlock = '8px';
"""


def take_picture(report: Path) -> None:
    options = webdriver.FirefoxOptions()
    options.add_argument("-headless")
    options.binary_location = f"{sys.prefix}/bin/FirefoxApp/firefox"
    options.set_preference("network.dns.disabled", True)  # the browser's own updates and telemetry
    libraries = {"LD_LIBRARY_PATH": f"{sys.prefix}/lib"}
    service = webdriver.FirefoxService(f"{sys.prefix}/bin/geckodriver", env=os.environ | libraries)
    with webdriver.Firefox(options, service) as browser:
        browser.set_window_size(1080, 1000)
        browser.get(report.resolve().as_uri())
        WebDriverWait(browser, 60).until(lambda _: browser.execute_script(IS_DRAWN))
        browser.execute_script(CROP)
        TARGET.write_bytes(browser.find_element("tag name", "body").screenshot_as_png)


if __name__ == "__main__":
    take_picture(Path(sys.argv[1]))
