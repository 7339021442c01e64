"""Gestures meet the record: Undo, the model's rules, double clicks and a lost connection."""

from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from regression_core import load_example
from tests.harness import DESKTOP, PHONE, free_port, menu_link, serve, settle
from tests.oracle import ols
from tests.relay import relay
from tests.stage import Stage, centre, upload

EXAM = load_example("exam").frame


def with_term(kind, *predictors):
    return "/?" + urlencode({"change": f'["term","{kind}",["hours"]]', "y": "score", "x": predictors}, doseq=True)


def go_offline(link, page):
    link.cut()
    expect(page.get_by_test_id("stApp")).not_to_have_attribute("data-test-connection-state", "CONNECTED")


@pytest.mark.parametrize("way", ["mouse", "touch"])
def test_a_double_click_on_a_chip_puts_one_chip_in(visit, way):
    stage = Stage(visit("/", PHONE if way == "touch" else DESKTOP), way)
    chip = stage["shelf"].get_by_test_id("chip").first
    name, place = chip.get_attribute("data-variable"), centre(chip)
    if way == "mouse":
        stage.page.mouse.dblclick(*place, delay=40)
    else:
        for moment in (0, 0.15):  # stated, so that a busy machine cannot stretch the pause
            stage.pointer.tap_at(place, moment)
    stage.settle()
    assert stage.predictors() == ["hours", name]


def test_arrowing_through_the_outcomes_costs_only_the_predictor_that_is_chosen(visit):
    stage = Stage(visit("/?y=score&x=hours&x=lectures&x=anxiety&blocks=1,2"))
    outcomes, keyboard = stage["outcome-slot"].get_by_role("combobox"), stage.page.keyboard
    outcomes.press("Home")
    for _ in range(6):
        keyboard.press("ArrowDown")
    keyboard.press("Home")
    while outcomes.input_value() != "anxiety":
        keyboard.press("ArrowDown")
    expect(stage["status"]).to_contain_text("Press Enter")
    assert stage.predictors() == ["hours", "lectures", "anxiety"]
    keyboard.press("Enter")
    stage.settle()
    stage.assert_shows(ols(EXAM, "anxiety", ["hours", "lectures"]))
    stage.page.wait_for_url("**blocks=1%2C1")
    stage.undo()
    stage.assert_shows(ols(EXAM, "score", ["hours", "lectures", "anxiety"]))


def test_the_rules_show_in_the_preview_and_the_drop_without_waiting(visit, server):
    with relay(server) as link:
        stage = Stage(visit(link.url + with_term("square", "hours", "hours²", "anxiety")))
        link.delay = 0.5
        stage.hold("hours", "shelf")
        expect(stage["status"]).to_contain_text("went out too")
        stage.assert_shows(ols(EXAM, "score", ["anxiety"]))
        stage.pointer.up()
        assert stage.predictors() == ["anxiety"]
        stage.settle()
        expect(stage["status"]).to_contain_text("went out too")
        stage.assert_shows(ols(EXAM, "score", ["anxiety"]))
        stage.page.close()
    expect(Stage(visit(with_term("square", "hours²")))["status"]).to_contain_text("can mislead")


def test_quick_drags_along_a_standardised_axis_rest_where_they_were_previewed(visit, server):
    with relay(server, round_trip=0.6) as link:
        stage = Stage(visit(link.url + with_term("standardised", "hours (z)")))
        for drags in (2, 1):
            for _ in range(drags):
                stage.pointer.down(stage.select_case(steps=2))
                stage.pointer.move_by(150, -30, steps=2)
                previewed = stage.numbers()
                stage.pointer.up()
            stage.settle()
            assert stage.numbers() == previewed
            stage.press("Keep changes")
            stage.settle()
            assert stage.numbers() == previewed
        stage.page.close()


def test_gestures_made_offline_arrive_as_undo_steps_of_their_own(visit, server):
    with relay(server) as link:
        stage = Stage(visit(link.url))
        go_offline(link, stage.page)
        stage.chip("anxiety").click()
        stage.chip("programme").click()
        link.is_up = True
        stage.settle()
        stage.undo()
        stage.assert_shows(ols(EXAM, "score", ["hours", "anxiety"]))
        stage.page.close()


def test_a_gesture_is_taken_before_the_undo_or_the_page_that_follows_it_at_once(visit, server):
    with relay(server, round_trip=0.6) as link:
        page = visit(link.url)
        stage = Stage(page)
        stage.chip("anxiety").click()
        stage.settle()
        settle(page)
        stage.chip("programme").click()
        stage.undo()
        assert stage.predictors() == ["hours", "anxiety"]

        stage.chip("lectures").click()
        menu_link(page, "Report").click()
        page.wait_for_url("**/report?*x=lectures*")
        page.close()


def test_a_later_drop_sends_only_the_live_part_and_is_kept_all_the_same(visit):
    frames = []

    def listen(page):
        page.on("websocket", lambda socket: socket.on("framereceived", lambda frame: frames.append(frame)))

    page = visit("/data", before=listen)
    stage = upload(page, "mine.csv", EXAM[["hours", "anxiety", "lectures", "score"]].to_csv(index=False).encode())
    stage.chip("anxiety").click()
    stage.settle()
    page.wait_for_timeout(1000)  # for the tab's word that it holds the table
    settle(page)
    frames.clear()
    stage.chip("lectures").click()
    expect(page.get_by_role("table", name="Coefficients")).to_contain_text("lectures")
    settle(page)
    assert frames and not any(b"Join a class" in frame for frame in frames)
    page.reload()
    Stage(page).assert_shows(ols(EXAM, "score", ["hours", "anxiety", "lectures"]))


def test_a_gesture_that_never_left_is_sent_when_the_stage_comes_back(visit):
    losing = """const send = WebSocket.prototype.send;
        WebSocket.prototype.send = function (bytes) {
            if (!(window.losing && new TextDecoder().decode(bytes).includes("gestures"))) send.call(this, bytes);
        }"""
    page = visit(before=lambda page: page.add_init_script(losing))
    stage = Stage(page)
    page.evaluate("window.losing = true")
    stage.chip("anxiety").click()
    page.get_by_role("link", name="Practice").click()
    expect(stage.root).to_have_count(0)
    settle(page)
    assert "anxiety" not in page.url
    page.evaluate("window.losing = false")
    page.get_by_role("link", name="Lab", exact=True).click()
    stage.settle()
    stage.assert_shows(ols(EXAM, "score", ["hours", "anxiety"]))


def test_a_shared_line_opens_and_a_new_outcome_hides_the_best_one_again(visit):
    stage = Stage(visit("/?y=score&x=hours&tool=own-line&line=40,2"))
    expect(stage["equation"]).to_contain_text("= 40.0 + 2.00")
    stage.press("Reveal the best line")
    expect(stage.root).to_contain_text("Best line:")
    stage.drop("anxiety", "outcome-slot")
    stage.settle()
    expect(stage.button("Reveal the best line")).to_be_visible()
    expect(stage.root).not_to_contain_text("Best line:")


def test_gestures_made_while_the_server_restarts_arrive_on_the_students_own_data(visit):
    port = free_port()
    with serve(port=port) as first:
        stage = upload(
            visit(f"{first.url}/data"), "mine.csv", EXAM[["hours", "anxiety", "score"]].to_csv(index=False).encode()
        )
        settle(stage.page)
        assert stage.predictors() == ["hours"]
    stage.select_case()
    stage.page.keyboard.press("Delete")
    stage.press("Keep changes")
    stage.chip("anxiety").click()
    with serve(port=port):
        expect(stage.page.get_by_role("table", name="Coefficients")).to_contain_text("anxiety", timeout=60_000)
        stage.settle()
        stage.assert_shows(ols(EXAM.drop(EXAM["hours"].idxmin()), "score", ["hours", "anxiety"]))
        expect(stage["what-if"]).to_be_hidden()
        stage.page.close()
