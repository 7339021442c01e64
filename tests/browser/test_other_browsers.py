"""One short journey in Firefox and in WebKit. .ci/run installs both, and selects these tests."""

import io
import os
import shutil
from pathlib import Path

import pandas as pd
import pytest
from selenium import webdriver
from selenium.common.exceptions import ElementNotInteractableException, StaleElementReferenceException
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait
from selenium.webdriver.webkitgtk.service import Service as WebKitService

from regression_core import load_example
from tests.harness import PATIENCE_MS
from tests.oracle import ols
from tests.stage import as_printed

pytestmark = pytest.mark.other_browsers

GRADES = "hours,grade\n1,4.5\n2,6\n3,5.5\n4,7\n6,8.5\n"
IN_STAGE = """return [...document.querySelectorAll(".st-key-lab-stage *")]
    .map(element => element.shadowRoot?.querySelector(arguments[0])).find(Boolean)"""


def firefox(home):
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox-esr")
    options.add_argument("-headless")
    options.set_preference("browser.download.folderList", 2)
    options.set_preference("browser.download.dir", str(home))
    return webdriver.Firefox(options, webdriver.FirefoxService(shutil.which("geckodriver")))


def webkit(home):
    """It needs a display, and saves downloads in its home folder."""
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-4.1/MiniBrowser")))
    options.add_argument("--automation")
    return webdriver.WebKitGTK(options, WebKitService(env=os.environ | {"HOME": str(home)}))


@pytest.fixture(params=[firefox, webkit])
def driver(request, tmp_path):
    with request.param(tmp_path) as opened:
        opened.set_window_size(1270, 900)
        yield opened


def test_drag_upload_reload_and_download(driver, server, tmp_path):
    def until(condition):
        redrawn = (StaleElementReferenceException, ElementNotInteractableException)
        return WebDriverWait(driver, PATIENCE_MS / 1000, 0.1, redrawn).until(lambda _: condition())

    def in_stage(test_id, more=""):
        return until(lambda: driver.execute_script(IN_STAGE, f"[data-testid={test_id}]{more}"))

    def click(words):
        until(lambda: not driver.find_element(By.XPATH, f"//*[self::a or self::button][.//p='{words}']").click())

    def await_f_ratio(frame, outcome, predictors):
        expected = ols(frame, outcome, predictors).fvalue
        until(lambda: (shown := in_stage("f-ratio").get_property("textContent")) and expected == as_printed(shown))

    exam, grades = load_example("exam").frame, pd.read_csv(io.StringIO(GRADES))
    driver.get(f"{server.url}/?data=exam&y=score&x=hours")
    await_f_ratio(exam, "score", ["hours"])
    colours = {in_stage(f"ss-{part}").value_of_css_property("color") for part in ("total", "residual", "model")}
    assert len(colours) == 3
    assert in_stage("f-ratio").value_of_css_property("-webkit-user-select") != "none"

    drag = webdriver.ActionChains(driver).click_and_hold(in_stage("chip", "[data-variable=anxiety]"))
    drag.move_by_offset(5, -10).move_to_element(in_stage("model-zone")).release().perform()
    await_f_ratio(exam, "score", ["hours", "anxiety"])
    until(lambda: "x=anxiety" in driver.current_url)

    click("Data")
    (file := tmp_path / "mine.csv").write_text(GRADES)
    until(lambda: driver.find_element(By.CSS_SELECTOR, "input[type=file]")).send_keys(str(file))
    until(lambda: "In use: mine.csv" in driver.find_element(By.TAG_NAME, "body").text)
    file.unlink()
    click("Lab")
    await_f_ratio(grades, "grade", ["hours"])

    driver.refresh()
    await_f_ratio(grades, "grade", ["hours"])

    click("Data")
    click("Save")
    click("CSV")
    saved = until(lambda: [path for path in tmp_path.rglob("mine*.csv") if path.stat().st_size])
    pd.testing.assert_frame_equal(pd.read_csv(saved[0]), grades)
