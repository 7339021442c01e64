import html
import re

import pytest

from regression_core.exercises import KINDS, ExerciseSet
from regression_ui.sections.practice.content import solution_html
from regression_ui.sections.practice.worksheet import answer_key, worksheet

CODE = "1-PS-2-482913"


def press(app, label):
    next(button for button in app.button if button.label.removesuffix(" ›") == label).click().run()
    assert not app.exception and not app.error


def answer(app, *entries):
    for field, entry in zip(app.text_input, entries, strict=False):
        field.set_value(entry)


def notes(app):
    return " ".join(element.proto.body for element in app.get("html") if "<style" not in element.proto.body)


def heading(app):
    return app.header[0].value.replace("\\", "")


def test_ordinary_practice_takes_the_topics_in_turn_and_never_ends(open_app):
    app = open_app("practice")
    for number, kind in enumerate((*KINDS, KINDS[0]), start=1):
        assert heading(app) == f"Exercise {number}: {kind.title}"
        press(app, "Next exercise")


def test_a_topic_can_be_chosen_on_the_page_or_in_the_address(open_app):
    app = open_app("practice", topic="anova")
    assert "ANOVA" in heading(app) and "topic" not in app.query_params
    app.selectbox[0].select("Guess R²").run()
    assert heading(app) == "Exercise 1: Guess R²"


def test_a_broken_code_says_why_and_opens_ordinary_practice(open_app):
    app = open_app("practice", set="1-PZ-2-482913")
    assert "the letter Z" in app.warning[0].value
    assert heading(app) == "Exercise 1: Predict a value"


@pytest.mark.parametrize(
    ("at", "number"), [("2", 2), ("0", 1), ("4", 1), ("-1", 1), ("two", 1), ("9" * 5000, 1)], ids=range(6)
)
def test_the_address_picks_an_exercise_that_exists(open_app, at, number):
    assert heading(open_app("practice", set=CODE, at=at)).startswith(f"Exercise {number} of 2")


def test_hints_come_one_at_a_time_and_before_the_solution(open_app):
    app = open_app("practice", set=CODE)
    assert "Worked solution" not in [button.label for button in app.button]
    press(app, "Hint")
    assert notes(app).count("Hint:") == 1
    press(app, "Hint")
    assert notes(app).count("Hint:") == 2
    press(app, "Worked solution")
    assert (
        "ŷ = 38 − 2.4 × 9 = 16.4" in app.markdown[-1].value.replace("\u00a0", " ") and "<svg" in app.markdown[-1].value
    )


def test_checking_nothing_asks_for_an_answer(open_app):
    app = open_app("practice", set=CODE)
    press(app, "Check")
    assert "Give an answer first" in notes(app)


def test_a_set_keeps_its_answers_and_ends_on_a_score(open_app):
    app = open_app("practice", set=CODE)
    answer(app, "16,4", "4")
    press(app, "Check")
    press(app, "Next exercise")
    answer(app, "10")
    press(app, "Finish")
    assert app.markdown[0].value == "You solved 1 of 2 exercises. Worth another look: 2."
    press(app, "Back to exercise 2")
    assert app.text_input[0].value == "10"
    press(app, "Previous")
    assert [field.value for field in app.text_input] == ["16,4", "4"] and "Well done" in notes(app)


def test_right_answers_count_also_when_check_was_never_pressed(open_app):
    app = open_app("practice", set=CODE)
    answer(app, "16,4", "4")
    press(app, "Next exercise")
    answer(app, "10", "118", "14", "104", ".88")
    press(app, "Finish")
    assert app.markdown[0].value == "You solved 2 of 2 exercises. Well done."


def test_switching_to_the_only_option_left_does_not_count_as_solved(open_app):
    code = "1-T-1-482913"
    right = ExerciseSet.from_code(code).exercise(1).questions[0].answer
    app = open_app("practice", set=code)
    for option in ({"True": "False", "False": "True"}[right], right):
        app.radio[0].set_value(option)
        press(app, "Check")
    assert "does not count as solved" in notes(app)
    press(app, "Finish")
    assert app.markdown[0].value.startswith("You solved 0 of 1")


@pytest.mark.parametrize("seed", range(100_000, 100_004))
def test_the_solution_about_a_falling_line_starts_with_one(seed):
    (exercise,) = (each for each in ExerciseSet(KINDS[-1:], seed, 26).all() if "slopes downwards" in each.given)
    falling, rising = re.findall(r'class="fit" d="M\S+,(\S+) \S+,(\S+)"', solution_html(exercise))
    assert float(falling[0]) < float(falling[1]) and float(rising[0]) > float(rising[1])  # SVG counts downwards


def test_the_worksheet_holds_the_questions_and_only_the_key_holds_the_working():
    exercises = ExerciseSet(KINDS, 482913, 14)
    sheet, key = worksheet(exercises, "https://example.org/practice?set=x&y=<b>"), answer_key(exercises)
    sheet, key = sheet.replace("\u00a0", " "), key.replace("\u00a0", " ")
    for exercise in exercises.all():
        assert html.escape(exercise.prompt) in sheet
        for question in exercise.questions:
            assert html.escape(question.label) in sheet
            assert html.escape(question.working) in key and html.escape(question.working) not in sheet
    assert "&amp;y=&lt;b&gt;" in sheet
    for document in (sheet, key):
        assert exercises.code in document and document.count("<section>") == 14
        assert not re.search(r"<script|<link|src=|href=|url\(|@import|\bnan\b", document)
