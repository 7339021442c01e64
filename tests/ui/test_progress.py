"""A new visit that is given the same entries shows the same Learn, Practice and typed table."""

import json
import zlib

import pytest

from regression_core.course.lessons import LESSONS
from regression_core.exercises import KINDS, ExerciseSet
from regression_ui.sections.data import state as data_state
from regression_ui.sections.data.by_hand import Draft
from regression_ui.sections.learn import progress as course
from regression_ui.state.progress import Progress
from tests.ui.test_practice import CODE, answer, heading, notes, press

SLUGS = list(LESSONS)
TYPE_TAB = {data_state.TAB: data_state.TYPE}


def restored(entries):
    progress = Progress()
    progress.adopt(entries)
    return progress


def written(values):
    return {key: json.dumps([1, value]) for key, value in values.items()}


def kept(app):
    return {key: text for key, text in app.session_state["progress"].latest.items() if text}


@pytest.fixture
def come_back(open_app):
    def open_page(page, entries, state=None, **params):
        return open_app(page, state={"progress": restored(entries)} | (state or {}), **params)

    return open_page


def score(app):
    return app.button(key="practice-show-score").label


def test_a_set_of_14_solved_over_two_visits_counts_14(come_back):
    exercises, entries = ExerciseSet(KINDS, 482913, 14), {}
    for numbers in (range(1, 8), range(8, 15)):
        app = come_back("practice", entries, set=exercises.code)
        for number in numbers:
            assert heading(app).startswith(f"Exercise {number} of 14")
            for question in exercises.exercise(number).questions:
                key = f"practice-answer-{question.key}-{exercises.code}-{number}"
                next(field for field in (*app.text_input, *app.radio) if field.key == key).set_value(question.answer)
            press(app, "Check")
            press(app, "Finish" if number == 14 else "Next exercise")
        entries |= kept(app)
    assert app.markdown[0].value == "You solved 14 of 14 exercises. Well done."
    assert score(app) == "Score: 14 of 14"
    press(app, "Clear my answers and start again")
    assert heading(app).startswith("Exercise 1 of 14") and score(app) == "Score"
    assert [field.value for field in app.text_input] == ["", ""]


def test_feedback_hints_and_unchecked_typing_come_back(open_app, come_back):
    app = open_app("practice", set=CODE)
    answer(app, "16,4", "-4")
    press(app, "Check")
    press(app, "Hint")
    app.text_input[1].set_value("3").run()
    again = come_back("practice", kept(app))
    assert [field.value for field in again.text_input] == ["16,4", "3"]
    for shown in (notes(app), notes(again)):
        assert "✓ Right" in shown and shown.count("Hint:") == 1
        assert 'earlier" role="status">That is predicted minus observed' in shown
    assert score(again) == "Score: 0 of 1"


def test_endless_practice_keeps_its_topic_and_place_also_behind_a_set(open_app, come_back):
    app = open_app("practice", topic="anova")
    press(app, "Next exercise")
    task = app.markdown[0].value
    assert come_back("practice", kept(app)).markdown[0].value == task
    again = come_back("practice", kept(app), set=CODE)
    press(again, "Leave this set")
    assert again.markdown[0].value == task and again.selectbox[0].value == app.selectbox[0].value != "All topics"


def test_old_answers_of_endless_practice_go_and_their_score_stays(come_back):
    outcomes = ({"solved": True}, {"solved": True, "slipped": True}, {"slipped": True})
    entries = {f"exercise/1-T-111111/{number}": outcomes[number % 3] for number in range(1, 103)}
    entries |= {f"exercise/{CODE}/1": {"solved": True}, "set/1-T-111111": {"at": 103}}
    app = come_back("practice", written(entries), set="1-T-111111")
    press(app, "Next exercise")
    keys = app.session_state["progress"].keys("exercise/")
    assert len(keys) == 83 and {f"exercise/{CODE}/1", "exercise/1-T-111111/102"} <= set(keys)
    assert score(app) == "Score: 69 of 103"


def test_the_exam_route_goes_on_where_it_was_left(open_app, come_back):
    app = open_app("learn", lesson="exam", step="2")
    task = app.markdown[0].value
    assert heading(app) == "Exercise 1 of 10: Predict a value" and "picture" in task
    assert come_back("learn", kept(app)).markdown[0].value == task
    lab = open_app()
    lab.session_state["progress"] = restored(kept(app))
    assert "Continue the exam route" in [button.label for button in lab.run().button]


@pytest.mark.parametrize("route", [{"seed": 1}, {"seed": 123456, "round": 2, "again": ["gone"]}, {"round": -1}])
@pytest.mark.parametrize("step", ["999", "-1", "x"])
def test_a_damaged_route_or_step_opens_its_overview_or_result(come_back, route, step):
    app = come_back("learn", written({"route": route}), lesson="exam", step=step)
    assert ("Your result" if step == "999" else "Exam route") in notes(app)


def test_a_lessons_answer_and_the_place_come_back(open_app, come_back):
    app = open_app("learn", lesson="f-ratio")
    app.button(key="learn_f-ratio_0").click().run()
    assert "That compares the whole sums" in notes(come_back("learn", kept(app)))


def test_entries_of_format_1_still_open(come_back):
    """Students have these in their browsers: never change them."""
    entries = {
        "practice": '[1,{"endless":"1-A-111111","open":"1-PS-2-482913"}]',
        "set/1-A-111111": '[1,{"at":3}]',
        "exercise/1-PS-2-482913/1": '[1,{"checked":{"predicted":"16,4","residual":"-4"},"hinted":["residual"],'
        '"slipped":true,"solution_seen":true,"typed":{"predicted":"16,4","residual":"4"}}]',
        "exercise/1-A-111111/2": '[1,{"solved":true,"from_a_later_release":1}]',
        "learn": '[1,{"lesson":"slope","own_data":true}]',
        "lesson/slope": f'[1,{{"choice":{zlib.crc32(LESSONS["slope"].answer.text.encode())}}}]',
        "draft/table": '[1,{"rows":[["hours","grade"],["1,4"],[],["","7"]]}]',
    }
    app = come_back("practice", entries)
    assert [field.value for field in app.text_input] == ["16,4", "4"] and score(app) == "Score: 1 of 2"
    assert "Hint:" in notes(app) and app.header[1].value == "Worked solution"
    press(app, "Leave this set")
    assert heading(app).startswith("Exercise 3: ") and "ANOVA" in heading(app)

    assert "<b>Yes: " in notes(come_back("learn", entries))

    cells = come_back("data", entries, TYPE_TAB).dataframe[0].value
    assert cells.iloc[:4, :2].to_numpy().tolist() == [["hours", "grade"], ["1,4", ""], ["", ""], ["", "7"]]


DAMAGE = {
    "not JSON": "{",
    "too deep": "[" * 50_000,
    "newer": '[2,{"solved":true,"at":2,"lesson":"slope","rows":[["a"]]}]',
    "wrong types": '[1,{"open":3,"at":"2","typed":{"predicted":1},"choice":"a","lesson":[],"rows":[[1]]}]',
    "out of range": json.dumps(
        [
            1,
            {
                "open": "1-Z",
                "at": 99,
                "typed": {"predicted": "9" * 99},
                "lesson": "x",
                "choice": 0,
                "rows": [["a"] * 6],
            },
        ]
    ),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_damaged_entries_are_ignored(come_back, damage):
    keys = ("practice", f"set/{CODE}", f"exercise/{CODE}/1", "learn", "lesson/line", "draft/table")
    entries = dict.fromkeys(keys, DAMAGE[damage])
    entries |= written({f"exercise/{name}": {"solved": True} for name in ("", "x/1", f"{CODE}/-1", f"{CODE}/9")})
    app = come_back("practice", entries, set=CODE)
    assert heading(app).startswith("Exercise 1 of 2") and app.text_input[0].value == "" and score(app) == "Score"
    assert heading(come_back("practice", entries)) == "Exercise 1: Predict a value"
    assert LESSONS["line"].title in notes(come_back("learn", entries))
    assert come_back("data", entries, TYPE_TAB).dataframe[0].value.iloc[0].tolist() == ["X", "Y", "", "", ""]


def test_a_stored_option_that_no_longer_exists_leaves_the_question_open(come_back):
    exercises = ExerciseSet.from_code("1-T-1-482913")
    gone = {exercises.exercise(1).questions[0].key: "Perhaps"}
    entries = written({f"exercise/{exercises.code}/1": {"typed": gone, "checked": gone}})
    assert come_back("practice", entries, set=exercises.code).radio[0].value is None


def test_a_draft_drops_blank_ends_and_the_grid_follows_when_it_is_forgotten(come_back):
    assert Draft.of([["a", "", "\ud83d", ""], ["", ""], ["1", ""], ["", ""]]).rows == [["a", "", "?"], [], ["1"]]
    app = come_back("data", written({"draft/table": {"rows": [["hours"]]}}), TYPE_TAB)
    app.session_state["progress"] = Progress()
    app.session_state[data_state.TAB] = data_state.TYPE
    assert app.run().dataframe[0].value.iloc[0, 0] == "X" and not kept(app)


@pytest.mark.parametrize(
    ("last", "done", "number"),
    [(0, [], None), (6, [], 7), (0, [0], 2), (4, [4, 5], 7), (-1, [0, -1], 2), (3, range(len(SLUGS)), None)],
)
def test_the_lesson_to_continue_is_the_next_unanswered_one(monkeypatch, last, done, number):
    entries = written({"learn": {"lesson": SLUGS[last]}} | {f"lesson/{SLUGS[place]}": {} for place in done})
    monkeypatch.setattr(course, "current_progress", lambda: restored(entries))
    assert course.lesson_to_continue() == (number and (number, SLUGS[number - 1]))
