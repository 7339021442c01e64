"""The browser keeps a student's work: through a reload, sleep, a restart and until tomorrow."""

import io
import json
import shutil
from urllib.parse import urlsplit

import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import expect

from regression_core import load_example
from regression_core.course.lessons import LESSONS
from regression_core.exercises import KINDS, ExerciseSet
from regression_ui.state.address import PAGE_NAMES
from regression_ui.widgets.restoring import BACK, NOT_KEPT
from tests.browser.steps import press
from tests.browser.test_data_page import click_cell, paste
from tests.browser.test_practice import give
from tests.harness import DESKTOP, ROOT, find_chromium, free_port, menu_link, serve, settle
from tests.oracle import ols
from tests.relay import relay
from tests.stage import Stage, centre, upload

PAGES = ("", *PAGE_NAMES)
CSV = b"zebras,lions,mood\n2,7,2\n4,3,4\n6,8,5\n8,1,4\n10,6,5\n12,2,9\n14,9,8\n16,4,12\n"
OTHER_CSV = b"llamas,joy\n1,3\n2,1\n3,4\n4,1\n5,9\n"
GRADES = pd.read_csv(io.BytesIO(CSV))
ONE, BOTH = ols(GRADES, "mood", ["zebras"]), ols(GRADES, "mood", ["zebras", "lions"])
EXAM = load_example("exam").frame
STOPPED = "Your work cannot be restored"
DAY_MS = 24 * 60 * 60 * 1000

# The app on a server that is always short of memory, with a count of the uploads that it holds.
SHORT_APP = """
import gc
import streamlit as st
from regression_core import Dataset
from regression_ui import navigation
from regression_ui.server import memory
from regression_ui.state import browser_copy

if "idle" in st.query_params:
    browser_copy.IDLE_SECONDS = float(st.query_params["idle"])
navigation.run_app()
if st.button("Ask for room"):
    memory.make_room(memory.BUDGET)
    st.write(f"Uploads held: {sum(type(o) is Dataset and o.name == 'grades.csv' for o in gc.get_objects())}")
"""

WITH_STORE = """async ([name, rows]) => {
    const done = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const database = await done(indexedDB.open("regression-lab"));
    const store = database.transaction(name, "readwrite").objectStore(name);
    const packed = (row) => (row.bytes ? { ...row, bytes: new Uint8Array(row.bytes).buffer } : row);
    for (const row of rows) await done(store.put(packed(row)));
    const all = await done(store.getAll());
    database.close();
    return all.map((row) => (row.bytes ? { ...row, bytes: [...new Uint8Array(row.bytes)] } : row));
}"""

WATCH_FOR = """(words) => {
    window.hasSeen = false;
    const look = () => (window.hasSeen ||= document.body.textContent.includes(words));
    new MutationObserver(look).observe(document.body, { childList: true, subtree: true });
}"""


def stored(page, name, put=()):
    return page.evaluate(WITH_STORE, [name, list(put)])


def main(page):
    return page.get_by_test_id("stMain")


def button(page, name):
    return page.get_by_role("button", name=name).locator("visible=true")


def go(page, name):
    menu_link(page, name.capitalize() or "Lab").click()
    expect(page).to_have_title(f"{name.capitalize() or 'Lab'} · Regression Lab")
    settle(page)


def work_on_grades(page):
    """From the Data page: an upload, and a second predictor."""
    stage = upload(page, "grades.csv", CSV)
    stage.chip("lions").click()
    stage.settle()
    stage.assert_shows(BOTH)
    settle(page)
    return stage


def assert_has_grades(page, name):
    """What this page shows of the work, or else that it can still be undone."""
    expect(page).to_have_title(f"{name.capitalize() or 'Lab'} · Regression Lab")
    if name == "":
        expect(page.get_by_test_id("f-ratio")).to_have_text(f"{BOTH.fvalue:.2f}")
    elif name == "data":
        expect(page.locator(".st-key-data-current")).to_contain_text("from “zebras” and “lions”")
    elif name not in ("learn", "practice"):
        expect(main(page)).to_contain_text("lions")
        assert "Exam scores" not in main(page).inner_text()
    expect(page.locator(".st-key-repeat-undo button").first).to_be_enabled()
    expect(page.locator(".restoring")).to_have_count(0)
    expect(page.get_by_text(STOPPED)).to_have_count(0)
    assert "data=own" in page.url


def new_tab(page, address):
    tab = page.context.new_page()
    tab.goto(urlsplit(page.url)._replace(path="", query="").geturl() + address)
    settle(tab)
    return tab


def tabs_on_each_page(page):
    tabs = {name: new_tab(page, f"/{name}?data=own") for name in PAGE_NAMES}
    return {"": page} | tabs


def test_a_reload_of_each_page_brings_back_data_model_view_and_undo(visit):
    page = visit("/data")
    stage = work_on_grades(page)
    stage.select_case()
    page.keyboard.press("Delete")
    stage.settle()
    edited = stage.numbers()
    settle(page)
    page.reload()
    assert Stage(page).numbers() == edited
    page.keyboard.press("Control+z")
    for name in PAGES:
        settle(page)
        go(page, name)
        page.reload()
        assert_has_grades(page, name)
    go(page, "")
    page.keyboard.press("Control+z")
    expect(page.get_by_test_id("f-ratio")).to_have_text(f"{ONE.fvalue:.2f}")
    settle(page)
    page.keyboard.press("Control+Shift+z")
    assert_has_grades(page, "")
    assert len([work for work in stored(page, "works") if not work.get("continued")]) == 1


def test_a_reload_keeps_a_half_typed_table_and_a_typed_answer(visit):
    page = visit("/data", permissions=["clipboard-read", "clipboard-write"])
    press(page, "Paste or type", "tab")
    click_cell(page, 70, 2, row_height=28)
    expect(page.get_by_test_id("glide-cell-1-1")).to_have_attribute("aria-selected", "true")
    paste(page, "1\t2\n3\t5")
    expect(page.get_by_text("2 cases so far")).to_be_visible()
    go(page, "practice")
    page.get_by_role("textbox").first.fill("12,5")
    page.keyboard.press("Enter")
    settle(page)
    page.reload()
    expect(page.get_by_role("textbox").first).to_have_value("12,5")
    go(page, "data")
    press(page, "Paste or type", "tab")
    expect(page.get_by_text("2 cases so far")).to_be_visible()


def test_a_reload_of_an_example_keeps_its_what_if_edit_even_if_that_is_back_before_the_stage_has_started(visit):
    stage = Stage(visit())
    stage.select_case()
    stage.page.keyboard.press("Delete")
    stage.settle()
    settle(stage.page)
    stage.page.add_init_script(
        """const Unpacker = DecompressionStream, held = new Promise((go) => (window.startStage = go));
        window.DecompressionStream = function (format) {
            const { readable, writable } = new Unpacker(format);
            return { writable, readable: readable.pipeThrough(new TransformStream({ flush: () => held })) };
        };"""
    )
    stage.page.reload()
    expect(stage.page.get_by_text("With your what-if changes")).to_be_visible()
    settle(stage.page)
    stage.page.evaluate("startStage()")
    settle(stage.page)
    expect(stage["cases-used"]).to_contain_text(f"N = {len(EXAM) - 1}")


def test_each_page_comes_back_by_itself_after_an_expired_visit_and_after_a_killed_server(visit):
    port, options = free_port(), ["--server.disconnectedSessionTTL=1"]
    with serve(port=port, options=options) as first, relay(first) as link:
        page = visit(f"{link.url}/data")
        stage = work_on_grades(page)
        tabs = tabs_on_each_page(page)
        tabs["report"].get_by_role("tab", name="Downloads").click()
        settle(tabs["report"])

        def assert_all_come_back():
            for tab in tabs.values():
                tab.evaluate(WATCH_FOR, BACK)
            link.is_up = True
            for name, tab in tabs.items():
                tab.wait_for_function("window.hasSeen", timeout=90_000, polling=100)
                settle(tab)
                assert_has_grades(tab, name)
            with tabs["report"].expect_download() as download:
                button(tabs["report"], "CSV").first.click()
            assert b"zebras" in download.value.path().read_bytes()

        stage.chip("lions").click()
        stage.settle()
        link.cut()
        stage.chip("lions").click()  # while offline
        page.wait_for_timeout(1500)
        assert_all_come_back()
        stage.settle()

        link.cut()
        first.process.kill()
        first.process.wait()
        with serve(port=port) as second:
            assert_all_come_back()
            stage.settle()
            page.keyboard.press("Control+z")
            expect(stage["f-ratio"]).to_have_text(f"{ONE.fvalue:.2f}")
            assert "Traceback" not in first.log() + second.log()
            for tab in tabs.values():
                tab.close()


def test_a_reopened_browser_offers_to_continue(browser, server, tmp_path):
    def launch():
        return browser.browser_type.launch_persistent_context(tmp_path, executable_path=find_chromium(), **DESKTOP)

    def solve(page, number):
        for question in exercises.exercise(number).questions:
            give(page, question, question.answer)
        button(page, "Check").click()
        expect(page.get_by_text("All right. Well done.")).to_be_visible()
        settle(page)

    exercises = ExerciseSet(KINDS[:1], 482913, 2)
    with launch() as yesterday:
        page = yesterday.new_page()
        page.goto(f"{server.url}/data")
        work_on_grades(page)
        page.goto(f"{server.url}/learn")
        button(page, "not sure").click()
        settle(page)
        page.goto(f"{server.url}/practice?set={exercises.code}")
        solve(page, 1)
        button(page, "Next exercise").click()
        expect(page.get_by_role("heading", name="Exercise 2 of 2")).to_be_visible()
        settle(page)
    with launch() as today:
        page = today.new_page()
        page.goto(server.url)
        Stage(page).assert_shows(ols(EXAM, "score", ["hours"]))
        button(page, "Continue with grades.csv").click()
        for name in PAGES:
            settle(page)
            go(page, name)
            assert_has_grades(page, name)

        page = new_tab(page, "/")
        button(page, "Continue at lesson 2").click()
        expect(page.get_by_role("heading", name=list(LESSONS.values())[1].title)).to_be_visible()
        settle(page)
        go(page, "practice")
        solve(page, 2)
        button(page, "Finish").click()
        expect(page.get_by_text("You solved 2 of 2 exercises.")).to_be_visible()


def test_a_double_click_counts_once_and_undo_leaves_a_text_field_its_keys(visit):
    page = visit("/data")
    work_on_grades(page)
    go(page, "practice")
    page.get_by_role("textbox").first.press("Control+z")
    place = centre(button(page, "Next exercise"))
    for count in (1, 2):  # so slow that the next exercise is there for the second click
        page.mouse.move(*place)
        page.mouse.down(click_count=count)
        page.mouse.up(click_count=count)
        settle(page)
        place = centre(button(page, "Next exercise"))
    assert "at=2" in page.url
    expect(button(page, "Redo")).to_be_disabled()
    for count in (1, 2):
        page.mouse.move(*centre(button(page, "Undo")))
        page.mouse.down(click_count=count)
        page.mouse.up(click_count=count)
        settle(page)
    assert "data=exam" in page.url


def test_a_table_of_several_pieces_comes_back_whole(visit):
    frame = pd.DataFrame(np.random.default_rng(1).normal(size=(70_000, 3)).round(9), columns=["a", "b", "y"])
    stage = upload(visit("/data"), "large.csv", frame.to_csv(index=False).encode())
    settle(stage.page)
    stage.page.reload()
    stage.settle()
    stage.assert_shows(ols(frame, "y", stage.predictors()))


def test_two_tabs_and_a_link_cost_nobody_their_work_and_forgetting_clears_them_all(visit):
    one = visit("/data")
    work_on_grades(one)
    two = Stage(new_tab(one, "/?data=own"))
    two.chip("zebras").click()
    two.settle()
    linked = Stage(new_tab(one, "/?data=penguins"))
    expect(linked.root).to_contain_text("penguins", ignore_case=True)
    expect(button(linked.page, "Continue with")).to_have_count(0)
    for page, predictors in ((one, ["zebras", "lions"]), (two.page, ["lions"])):
        page.reload()
        assert Stage(page).predictors() == predictors

    page = linked.page
    go(page, "data")
    button(page, "Recent").click()
    expect(page.get_by_text("mood from lions")).to_be_visible()
    page.locator("[class*=st-key-data-recent]", has_text="mood from zebras and lions").get_by_role("button").click()
    assert_has_grades(page, "data")

    settle(page)
    button(page, "Recent").click()
    button(page, "Forget my data on this device").click()
    button(page, "Forget everything").click()
    for tab in (page, one, two.page):
        expect(main(tab)).to_contain_text("Exam scores")
        expect(main(tab)).not_to_contain_text("zebras")
    assert [stored(page, name) for name in ("works", "tables", "progress")] == [[], [], []]


def test_a_table_is_sent_once_and_undo_fetches_an_earlier_one(visit):
    frames = []
    page = visit("/data", before=lambda page: page.on("websocket", lambda ws: ws.on("framereceived", frames.append)))
    work_on_grades(page)
    go(page, "data")
    stage = upload(page, "other.csv", OTHER_CSV)
    stage.chip("llamas").click()
    stage.settle()
    page.wait_for_timeout(1000)
    for _ in range(2):
        settle(page)
        page.keyboard.press("Control+z")
    assert_has_grades(page, "")
    assert sum(frame.count(b"PAR1") for frame in frames) == 2 * 2  # a Parquet file starts and ends with it


@pytest.mark.parametrize(
    "fault",
    [
        "for (const name of ['indexedDB', 'sessionStorage']) "
        "Object.defineProperty(window, name, { get() { throw new DOMException('', 'SecurityError'); } })",
        "IDBObjectStore.prototype.put = function () { this.transaction.abort(); }",
    ],
    ids=["blocked", "full"],
)
def test_without_storage_the_app_works_says_so_and_warns_before_leaving(visit, fault):
    page = visit("/data", before=lambda page: page.add_init_script(fault))
    work_on_grades(page)
    go(page, "data")
    upload(page, "other.csv", OTHER_CSV)
    page.wait_for_timeout(1000)
    settle(page)
    page.keyboard.press("Control+z")
    settle(page)
    for name in PAGES if "SecurityError" in fault else PAGES[:1]:
        go(page, name)
        assert_has_grades(page, name)
        expect(page.get_by_text(NOT_KEPT)).to_be_visible()
    with page.expect_event("dialog") as asked:
        page.close(run_before_unload=True)
    assert asked.value.type == "beforeunload"
    with page.expect_event("close"):
        asked.value.accept()


def test_damaged_newer_and_lost_work_stops_each_page_and_stays_as_it_is(visit):
    page = visit("/data")
    work_on_grades(page)
    (work,), (table,) = stored(page, "works"), stored(page, "tables")
    newer = work | {"text": json.dumps(json.loads(work["text"]) | {"version": 2})}
    cases = [
        (newer, table, "newer version"),
        (work | {"text": work["text"][:-9]}, table, "damaged"),
        (work | {"text": work["text"].replace("lions", "tigers")}, table, "tigers"),
        (work, table | {"bytes": table["bytes"][:-200]}, "damaged"),
        (work, table | {"bytes": []}, "does not have it"),
    ]
    for number, name in enumerate(PAGES):
        bad_work, bad_table, sentence = cases[number % len(cases)]
        stored(page, "works", [bad_work]), stored(page, "tables", [bad_table])
        page.goto(urlsplit(page.url)._replace(path=f"/{name}").geturl())
        expect(page.get_by_test_id("stAlert")).to_contain_text(sentence)
        settle(page)
        assert main(page).get_by_role("button").all_inner_texts()[-1] == "Open the example"
        assert "score" not in main(page).inner_text() and "data=own" in page.url
    button(page, "Open the example").click()
    page.wait_for_url("**data=exam**")
    assert stored(page, "works") == [bad_work]

    go(page, "data")
    button(page, "Recent").click()
    button(page, "grades.csv").click()
    expect(page.get_by_text("That work cannot be opened. It is damaged.")).to_be_visible()
    expect(page.get_by_text("In use: Exam scores")).to_be_visible()


def test_a_second_visitor_sees_none_of_it(visit):
    work_on_grades(visit("/data"))
    page = visit("/report?data=own")
    expect(page.get_by_text(STOPPED)).to_be_visible()
    button(page, "Open the example").click()
    settle(page)
    for name in PAGES:
        go(page, name)
        assert "zebras" not in page.content() and "grades.csv" not in page.content()


def test_own_data_and_drafts_expire_after_thirty_days_but_progress_does_not(visit):
    page = visit("/data")
    work_on_grades(page)
    (work,) = stored(page, "works")
    for days, is_kept in ((29, True), (31, False)):
        then = work["used"] - days * DAY_MS
        stored(page, "works", [work | {"used": then}])
        entries = [{"id": key, "text": "[1,1]", "used": then, "private": "/" in key} for key in ("draft/a", "b")]
        stored(page, "progress", entries)
        tab = new_tab(page, "/data")
        assert [len(stored(tab, name)) for name in ("works", "tables")] == [is_kept, is_kept]
        assert {row["id"] for row in stored(tab, "progress")} & {"draft/a", "b"} == {"b", *["draft/a"][:is_kept]}
    page.reload()
    expect(page.get_by_text(STOPPED)).to_be_visible()


def test_the_stored_form_of_format_1_still_opens(visit):
    frozen = json.loads((ROOT / "tests/fixtures/browser_copy_1.json").read_text(encoding="utf-8"))
    page = visit("/data")
    now = page.evaluate("Date.now()")
    stored(page, "works", [row | {"used": now} for row in frozen["works"]])
    stored(page, "tables", [row | {"bytes": list(bytes.fromhex(row["bytes"]))} for row in frozen["tables"]])
    stage = Stage(new_tab(page, "/?data=own"))
    stage.assert_shows(BOTH)
    stage.page.keyboard.press("Control+z")
    expect(stage["f-ratio"]).to_have_text(f"{ONE.fvalue:.2f}")


def test_an_idle_visitors_table_leaves_a_full_server_and_comes_back_on_each_page(visit, tmp_path):
    shutil.copytree(ROOT / "pages", tmp_path / "pages")
    (tmp_path / "app.py").write_text(SHORT_APP, encoding="utf-8")
    with serve(tmp_path / "app.py") as short:
        other, page = visit(f"{short.url}/?idle=0"), visit(f"{short.url}/data")
        stage = work_on_grades(page)
        page.wait_for_timeout(1000)

        def drop_it():
            settle(page)
            button(other, "Ask for room").click()
            settle(other)
            assert other.get_by_text("Uploads held").inner_text() == "Uploads held: 0"

        for predictors in (ONE, BOTH):
            drop_it()
            stage.chip("lions").click()
            stage.settle()
            stage.assert_shows(predictors)
        for name in PAGE_NAMES:
            drop_it()
            go(page, name)
            assert_has_grades(page, name)

        go(page, "predictors")
        drop_it()
        page.get_by_role("button", name="Remove lions").click()  # its callback comes before the table is back
        expect(page.get_by_text(BACK).first).to_be_visible()
        settle(page)
        expect(page.get_by_test_id("stMultiSelect").first).to_contain_text("lions")

        other.goto(f"{short.url}/?idle=0.3")  # from now on the tab wakes the server at its first move
        go(page, "report")
        page.get_by_role("tab", name="Downloads").click()
        settle(page)
        page.wait_for_timeout(700)
        place = centre(button(page, "CSV").first)
        drop_it()
        with page.expect_download() as download:
            page.mouse.click(*place)
        assert b"zebras" in download.value.path().read_bytes()
        assert "Traceback" not in short.log()
        page.close()
        other.close()
