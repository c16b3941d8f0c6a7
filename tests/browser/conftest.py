import os
import sys

import pytest
from selenium import webdriver


@pytest.fixture(scope="module")
def browser(folder):
    options = webdriver.FirefoxOptions()
    options.add_argument("-headless")
    options.binary_location = f"{sys.prefix}/bin/FirefoxApp/firefox"
    options.set_preference("browser.download.folderList", 2)
    options.set_preference("browser.download.dir", str(folder / "saved"))
    options.set_preference("network.dns.disabled", True)  # the browser's own updates and telemetry
    libraries = {"LD_LIBRARY_PATH": f"{sys.prefix}/lib"}
    service = webdriver.FirefoxService(f"{sys.prefix}/bin/geckodriver", env=os.environ | libraries)
    with webdriver.Firefox(options, service) as driver:
        driver.set_window_size(1200, 900)
        yield driver
