"""A lecturer and her students, each in a browser of their own."""

import re

import pytest
from playwright.sync_api import expect

from regression_ui.sections.classes.attendance import ENDED, UNKNOWN
from tests.browser.steps import once_stored
from tests.browser.test_keeping import BOTH, CSV, ONE, OTHER_CSV
from tests.harness import PHONE, free_port, serve, settle
from tests.relay import relay
from tests.stage import Stage, as_printed, centre, upload

SMALL_PHONE = PHONE | {"viewport": {"width": 390, "height": 664}}


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()
    settle(page)


def says(page, words):
    expect(page.get_by_text(words).first).to_be_visible()


def start_class(page):
    Stage(page).press("Share")
    press(page, "Start a class")
    return page.get_by_test_id("class-code").inner_text()


def send_line(page, lift):
    says(page, "Send my line")
    settle(page)
    stage = Stage(page, "touch")
    stage.pointer.down(centre(stage.root.locator(".line-handle").last))
    stage.pointer.move_by(0, -lift)
    stage.pointer.up()
    stage.settle()
    press(page, "Send my line")
    shown = stage["ss-residual"].text_content()
    says(page, f"Sent: SSr = {shown}. You can")
    return shown


def test_a_round_of_lines_with_a_late_joiner_a_restart_and_an_end(visit):
    port = free_port()
    with serve(port=port) as first:
        lecturer = visit(f"{first.url}/data")
        upload(lecturer, "grades.csv", CSV)
        code = start_class(lecturer)
        early = visit(f"{first.url}/?class={code}", SMALL_PHONE)
        Stage(early).assert_shows(ONE)
        expect(early.locator("[data-variable=lions]")).to_have_count(0)
        says(lecturer, "1 student joined")

        press(lecturer, "Everyone fits a line")
        says(early, "Send my line")
        expect(early.get_by_role("button", name="Reveal the best line")).to_have_count(0)
        send_line(early, 20)
        once_stored(early, "progress", "class/", '"sent":[')
        early.reload()
        says(early, "Sent: SSr")
        better = send_line(early, 40)
        says(lecturer, "Everyone fits a line: 1 line")

        late = visit(f"{first.url}/?class={code.lower()}&projector=1", SMALL_PHONE)
        expect(late.get_by_role("button", name="Clear the round")).to_have_count(0)
        send_line(late, -30)
        says(lecturer, "2 lines")
        once_stored(late, "progress", "class/", '"sent":[')
    expect(lecturer.get_by_test_id("stApp")).not_to_have_attribute("data-test-connection-state", "CONNECTED")
    with serve(port=port) as second:
        visit(f"{second.url}/?class={code}", SMALL_PHONE)
        says(lecturer, "3 joined")  # until now her page may have been the last server's
        settle(lecturer)
        press(lecturer, "Add simulated students")
        says(lecturer, "32 lines, 30 from simulated students")
        expect(lecturer.get_by_test_id("class-code")).to_have_text(code)
        press(lecturer, "Reveal least squares")
        least = re.search(r"SSr = ([\d.]+)\. ", lecturer.get_by_text("Nobody is below it").inner_text())[1]
        assert ONE.ssr == as_printed(least)
        says(early, f"Your SSr is {better}, which is")

        press(lecturer, "End the class")
        press(lecturer, "End it")
        says(early, ENDED)
        Stage(early).assert_shows(ONE)
        lecturer.goto(f"{second.url}/?class={code}&projector=1")
        says(lecturer, "This class has ended")
        assert "Traceback" not in second.log() and "Unexpected" not in second.log()


def test_a_round_of_samples_with_a_typed_code_and_a_sleeping_phone(visit, server):
    lecturer = visit("/?data=crime")
    code = start_class(lecturer)
    typist = visit("/?class=BBBBBBBB", SMALL_PHONE)
    says(typist, UNKNOWN)
    expect(typist.get_by_test_id("stage")).to_have_count(0)
    press(typist, "Back to the Lab")
    press(typist, "Join a class")
    typist.get_by_label("Class code").fill(f"{code[:4]} {code[4:]}".lower())
    press(typist, "Join")
    expect(typist).to_have_url(re.compile("data=crime"))

    with relay(server) as link:
        sleeper = visit(f"{link.url}/?class={code}", SMALL_PHONE, color_scheme="dark")
        says(lecturer, "2 students joined")
        link.cut()
        press(lecturer, "Everyone draws a sample")
        press(typist, "Draw my sample")
        press(typist, "Draw my sample")
        says(lecturer, "1 sample.")
        link.is_up = True
        press(sleeper, "Draw my sample")
        expect(sleeper.get_by_test_id("panel-model")).to_be_visible()
        tests = [page.get_by_text("F(1, 28) = ").inner_text() for page in (typist, sleeper)]
        above = sum(float(re.search(r"= ([\d.]+),", test)[1]) > 1 for test in tests)
        if not any("= 1.00," in test for test in tests):
            says(lecturer, f"2 samples. F above 1: {above} ")
        sleeper.close()

    press(lecturer, "Fill the screen with the QR code")
    assert lecturer.get_by_role("img", name="as large as the screen").bounding_box()["height"] == pytest.approx(768)
    press(lecturer, "Close")
    press(lecturer, "Clear the round")
    says(lecturer, "0 samples.")
    says(typist, "Everyone gets a different one")


def test_a_second_tab_that_is_behind_does_not_cost_the_key_of_a_newer_class(visit):
    lecturer = visit("/?data=crime")
    old = start_class(lecturer)
    once_stored(lecturer, "progress", f"teaching/{old}")
    once_stored(lecturer, "progress", f"draft/class-data/{old}")
    other = lecturer.context.new_page()
    other.goto(lecturer.url)
    expect(other.get_by_test_id("class-code")).to_have_text(old)
    lecturer.goto(lecturer.url.partition("?")[0] + "?data=exam")
    says(lecturer, f"Show class {old}")
    new = start_class(lecturer)
    once_stored(lecturer, "progress", f"teaching/{new}")
    once_stored(lecturer, "progress", f"draft/class-data/{new}")
    expect(other.get_by_test_id("class-code")).to_have_count(0)
    settle(other)
    lecturer.reload()
    expect(lecturer.get_by_test_id("class-code")).to_have_text(new)
    assert new != old


def test_a_link_carries_the_chosen_columns_and_a_reload_keeps_later_changes(visit):
    lecturer = visit("/data")
    upload(lecturer, "grades.csv", CSV).press("Share")
    dialog = lecturer.get_by_role("dialog")
    says(dialog, "can read these data")
    expect(dialog.locator("code")).to_have_count(0)
    dialog.get_by_role("combobox").click()
    dialog.get_by_role("combobox").fill("lions")
    lecturer.get_by_role("listbox").get_by_role("option", name="lions").click()
    says(dialog, re.compile("rows of .*lions"))
    dialog.get_by_text("can read these data").click()
    press(lecturer, "Put the data in a link")
    link = dialog.locator("code").inner_text().strip()
    dialog.get_by_text("Code for a frame").click()
    expect(dialog.locator("code")).to_contain_text('embed=true" width="800" height="600"')

    student = visit("/data")
    upload(student, "llamas.csv", OTHER_CSV)
    student.goto(link)
    settle(student)
    stage = Stage(student)
    stage.assert_shows(ONE)
    stage.drop("lions", "model-zone")
    stage.settle()
    once_stored(student, "works", words="lions")
    once_stored(student, "tables")
    settle(student)
    for again in (student.reload, lambda: student.goto(link)):
        again()
        expect(stage["model-zone"].get_by_test_id("chip")).to_have_count(2)
        settle(student)
        stage.assert_shows(BOTH)
    student.goto(f"{link}&embed=true")
    expect(student.get_by_role("link", name="New tab")).to_have_attribute("href", re.compile("data=packed.*cells="))


def test_a_shared_set_stays_until_another_is_asked_for_and_ends_on_a_receipt(visit):
    page = visit("/practice?topic=sums")
    link = page.get_by_role("dialog").locator("code")
    press(page, "Share or print a set")
    first = link.inner_text()
    press(page, "Other numbers")
    expect(link).not_to_have_text(first)
    kept = link.inner_text().strip()
    with page.expect_download() as download:
        page.get_by_role("button", name="Worksheet").click()
    assert page.request.get(download.value.url).headers["content-type"].startswith("text/html")
    once_stored(page, "progress", "shared-set", kept.partition("set=")[2])
    page.reload()
    press(page, "Share or print a set")
    expect(link).to_have_text(kept)

    code = kept.partition("set=")[2]
    length = int(code.split("-")[2])
    page.goto(f"{kept}&at={length + 1}")
    expect(page.locator("code")).to_contain_text(
        re.compile(rf"set {code}\s+Solved 0 of {length} .*20\d\d\s+On the honour", re.S)
    )
