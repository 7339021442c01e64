"""What can be rehearsed of a deployment and of a bad day in the lecture hall."""

import shutil
import subprocess
import sys
import zipfile

import psutil
import pytest
from playwright.sync_api import expect

from regression_core import load_example
from regression_ui.state.address import PAGE_NAMES
from tests.harness import ROOT, free_port, menu_link, serve, settle
from tests.oracle import ols
from tests.relay import relay
from tests.stage import Stage, upload

EXAM = load_example("exam").frame
PRIVATE = b"zebra_count,mood\n1,2\n2,4\n3,5\n4,4\n5,5\n6,9\n"

# The app, with a count of the uploads that the server holds.
COUNTING_APP = """
import gc
import streamlit as st
from regression_core import Dataset
from regression_ui import navigation
from regression_ui.server import housekeeping

housekeeping.TIDY_EVERY_SECONDS = 0.5
navigation.run_app()
st.button("Count")
st.write(f"Uploads held: {sum(type(o) is Dataset and o.name == 'mine.csv' for o in gc.get_objects()) > 0}")
"""


@pytest.mark.parametrize("name", ["", *PAGE_NAMES])
def test_each_page_works_as_the_first_request_to_a_cold_server(visit, name):
    with serve() as cold:
        page = visit(f"{cold.url}/{name}?data=penguins")
        expect(page).to_have_title(f"{name.capitalize() or 'Lab'} · Regression Lab")
        expect(menu_link(page, "Lab")).to_be_visible()
        expect(page.get_by_test_id("stSidebar")).to_have_count(0)
        page.wait_for_url("**y=body_mass_g**")
        settle(page)
        expect(page.get_by_test_id("stAlertContentError")).to_have_count(0)
        assert "Traceback" not in cold.log()
        page.close()


def test_the_app_works_under_a_sub_path_inside_a_frame(visit, browser):
    with serve(base_path="~/+") as hosted:
        page = browser.new_page(viewport={"width": 1400, "height": 800})
        outer = f"http://127.0.0.1:{hosted.port}/"
        frame_tag = '<iframe src="/~/+/?data=exam" width="1366" height="768"></iframe>'
        page.route(outer, lambda route: route.fulfill(body=frame_tag, content_type="text/html"))
        page.goto(outer)
        app = page.frame_locator("iframe")
        app.locator("[data-variable=anxiety]").drag_to(app.get_by_test_id("model-zone"), steps=5)
        f_ratio = f"{ols(EXAM, 'score', ['hours', 'anxiety']).fvalue:.2f}"
        expect(app.get_by_role("table", name="ANOVA")).to_contain_text(f_ratio)
        app.get_by_role("button", name="Share").click()
        expect(app.get_by_role("dialog")).to_contain_text(f"{outer}?data=exam&y=score&x=")
        page.keyboard.press("Escape")
        app.get_by_role("link", name="Data").click()
        app.locator("input[type=file]").set_input_files({"name": "a.csv", "mimeType": "text/csv", "buffer": PRIVATE})
        expect(app.get_by_text("In use: a.csv")).to_be_visible()
        page.close()


def test_a_drop_made_while_the_connection_is_down_arrives_afterwards(visit, server):
    with relay(server) as link:
        page = visit(link.url)
        stage = Stage(page)
        link.cut()
        expect(page.get_by_test_id("stApp")).not_to_have_attribute("data-test-connection-state", "CONNECTED")
        stage.chip("anxiety").click()
        stage.assert_shows(ols(EXAM, "score", ["hours", "anxiety"]))
        link.is_up = True
        stage.settle()
        expect(page.get_by_role("table", name="Coefficients")).to_contain_text("Test anxiety")
        page.close()


def test_a_restart_keeps_an_examples_model_and_what_if_changes(visit):
    port = free_port()
    with serve(port=port) as first:
        stage = Stage(visit(first.url))
        stage.chip("anxiety").click()
        stage.settle()
        stage.select_case()
        stage.page.keyboard.press("Delete")
        stage.settle()
        settle(stage.page)
    with serve(port=port):
        stage.chip("programme").click()
        expect(stage.page.get_by_role("table", name="Coefficients")).to_contain_text("Psychology", timeout=90_000)
        stage.settle()
        assert stage.predictors() == ["hours", "anxiety", "programme"]
        expect(stage["cases-used"]).to_contain_text("N = 29")
        stage.page.close()


def test_two_visitors_never_see_each_others_data(visit, server):
    one = upload(visit("/data"), "mine.csv", PRIVATE)
    two = upload(visit("/data"), "mine.csv", PRIVATE.replace(b"zebra", b"llama").replace(b"6,9", b"6,1"))
    assert (one.predictors(), two.predictors()) == (["zebra_count"], ["llama_count"])
    assert one.numbers() != two.numbers()
    for name in ("", "data", "report"):
        assert "zebra" not in visit(f"/{name}?data=own").get_by_test_id("stMain").inner_text()
    assert "zebra" not in one.page.url + server.log()


def test_one_visitors_changes_to_an_example_stay_theirs(visit):
    one = Stage(visit("/?change=[%22out%22,[1,2]]"))
    one.select_case()
    one.page.keyboard.press("Shift+ArrowUp")
    one.settle()
    Stage(visit()).assert_shows(ols(EXAM, "score", ["hours"]))


def test_a_download_outlasts_other_visitors_runs(visit):
    neighbour, page = Stage(visit()), visit("/report")
    page.get_by_role("tab", name="Downloads").click()
    with page.expect_download() as download:
        page.get_by_role("button", name="CSV").click()
    for _ in range(3):
        neighbour.chip("anxiety").click()
        neighbour.settle()
    assert page.request.get(download.value.url).body() == download.value.path().read_bytes()


def test_an_upload_is_forgotten_after_its_visitor_has_left(visit, tmp_path):
    shutil.copytree(ROOT / "pages", tmp_path / "pages")
    (tmp_path / "app.py").write_text(COUNTING_APP, encoding="utf-8")
    with serve(tmp_path / "app.py", options=["--server.disconnectedSessionTTL=1"]) as counting:
        watcher = visit(counting.url)
        leaver = upload(visit(f"{counting.url}/data"), "mine.csv", PRIVATE).page
        watcher.get_by_role("button", name="Count").click()
        expect(watcher.get_by_text("Uploads held: True")).to_be_visible()
        leaver.close()
        for _ in range(60):
            watcher.get_by_role("button", name="Count").click()
            settle(watcher)
            if watcher.get_by_text("Uploads held: False").count():
                break
        expect(watcher.get_by_text("Uploads held: False")).to_be_visible()
        watcher.close()


def test_the_wheel_runs_the_themed_app_from_any_folder_on_localhost(visit, tmp_path, monkeypatch):
    subprocess.run([sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path], cwd=ROOT, check=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "installed")
    installed = {path.name for path in (tmp_path / "installed").iterdir() if path.suffix != ".dist-info"}
    assert installed == {"regression_core", "regression_ui"}

    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "installed"))
    with serve(command=[sys.executable, "-m", "regression_ui.server.command"], cwd=tmp_path) as running:
        family = [process := psutil.Process(running.process.pid), *process.children()]
        listening = {c.laddr.ip for member in family for c in member.net_connections() if c.status == "LISTEN"}
        assert listening and listening <= {"127.0.0.1", "::1"}
        stage = Stage(visit(running.url + "/?data=penguins"))
        assert stage.root.evaluate("s => getComputedStyle(s).getPropertyValue('--st-primary-color')") == "#0067a5"
        for name in PAGE_NAMES:
            menu_link(stage.page, name.capitalize()).click()
            settle(stage.page)
        assert "Unexpected" not in running.log()
        stage.page.close()
