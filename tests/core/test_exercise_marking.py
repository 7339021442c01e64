import pytest

from regression_core.data.reading import parse_number
from regression_core.exercises import KINDS, Attempt, Exercise, NumberQuestion, Verdict, mark, score_table
from regression_core.exercises.entries import readings
from regression_core.exercises.exercise import Mistake, Solution
from regression_core.formatting import by_hand

RIGHT, ALMOST, CARRIED, MISTAKE, WRONG, UNREADABLE, EMPTY = Verdict


def question(value, key="q", decimals=range(1, 3), **options):
    return NumberQuestion(key=key, label="", answer="", hint="", working="", value=value, decimals=decimals, **options)


def exercise_of(*questions):
    return Exercise("", questions, Solution())


def verdict(asked, entry):
    return mark(exercise_of(asked), {"q": entry})["q"].verdict


@pytest.mark.parametrize(
    ("entry", "values"),
    [
        ("1,4", [1.4]),
        (" 1.4 ", [1.4]),
        (".62", [0.62]),
        (",62", [0.62]),
        ("62%", [0.62]),
        ("62,5 %", [0.625]),
        ("−3", [-3]),
        ("– 2,5", [-2.5]),
        ("+7.", [7]),
        ("1,306.7", [1306.7]),
        ("1.306,7", [1306.7]),
        ("1\u00a0306,7", [1306.7]),
        ("1,306", [1306, 1.306]),
        ("1.306", [1.306, 1306]),
        ("0,306", [0.306]),
    ],
)
def test_numbers_are_read_as_students_type_them(entry, values):
    assert [reading.value for reading in readings(entry, allow_percent=True)] == values


@pytest.mark.parametrize(
    "entry", ["twelve", "1,2,3", "1.2.3", "-", ".", "%", "nan", "inf", "1e5", "3 4", "²", "9" * 400, "5%", "(5)"]
)
def test_anything_else_asks_for_a_number(entry):
    assert verdict(question(5), entry) is UNREADABLE


@pytest.mark.parametrize(
    ("entry", "value", "decimals"),
    [("12", 12, 0), ("‑2,50", -2.5, 2), ("— 3", -3, 0), ("1.234.567", 1234567, 0), ("1 306.70", 1306.7, 2)],
)
def test_an_answer_is_read_like_any_other_typed_number(entry, value, decimals):
    assert readings(entry) == [(value, decimals)]
    assert parse_number(entry) == value


@pytest.mark.parametrize("value", [1306, 1.306])
@pytest.mark.parametrize("entry", ["1,306", "1.306"])
def test_an_entry_that_can_be_read_two_ways_is_right_if_either_is(value, entry):
    assert verdict(question(value), entry) is RIGHT


@pytest.mark.parametrize(
    ("entry", "expected"),
    [
        ("8.4", RIGHT),
        ("8,44", RIGHT),
        ("8.4371", RIGHT),
        ("8", ALMOST),
        ("8.43", ALMOST),
        ("8.5", WRONG),
        ("-8.44", WRONG),
        (" ", EMPTY),
    ],
)
def test_a_rounding_is_right_and_a_rough_one_is_almost_right(entry, expected):
    assert verdict(question(8.4371), entry) is expected


@pytest.mark.parametrize(
    ("entry", "expected"),
    [(".62", RIGHT), ("62%", RIGHT), ("62,2%", RIGHT), ("62", ALMOST), (".6", ALMOST), (".63", WRONG), ("1.6", WRONG)],
)
def test_a_share_may_be_a_percentage(entry, expected):
    assert verdict(question(0.6218, decimals=range(2, 4), is_share=True), entry) is expected


def test_a_half_may_be_rounded_either_way_and_is_printed_upwards():
    assert [verdict(question(12.125), entry) for entry in ("12.12", "12.13")] == [RIGHT, RIGHT]
    assert [by_hand(value) for value in (12.125, -12.125, 12.5, 11.999999999999, 1306)] == [
        "12.13",
        "−12.13",
        "12.5",
        "12",
        "1306",
    ]


def test_an_entry_that_fits_a_wrong_route_as_well_needs_more_decimals():
    asked = question(2.06, mistakes=(Mistake("df", 2.13, "Wrong df."),))
    assert [verdict(asked, entry) for entry in ("2.1", "2.06", "2.13")] == [ALMOST, RIGHT, MISTAKE]


def test_a_right_step_on_a_wrong_answer_is_recognised():
    exercise = exercise_of(question(20, "df"), question(5, "ms", follows=lambda own: 100 / own["df"]))
    assert mark(exercise, {"df": "25", "ms": "4"})["ms"].verdict is CARRIED
    assert mark(exercise, {"df": "25", "ms": "5"})["ms"].verdict is RIGHT
    assert mark(exercise, {"df": "20", "ms": "4"})["ms"].verdict is WRONG
    assert mark(exercise, {"df": "0", "ms": "4"})["ms"].verdict is WRONG


def attempt_with(*checks, kind=KINDS[0], solution_seen=False):
    exercise = exercise_of(question(1.25, "a"), question(2, "b"))
    attempt = Attempt(kind, solution_seen=solution_seen)
    for a, b in checks:
        attempt.note({"a": a, "b": b})
        attempt.check(exercise)
    return attempt


def test_blanks_typos_and_rough_rounding_cost_nothing():
    assert attempt_with(("1", ""), ("1.25", "two"), ("1.25", "2")).right_at_once


def test_a_solved_exercise_stays_solved():
    assert attempt_with(("1.25", "2"), ("9", "9")).right_at_once


def test_copying_the_solution_does_not_score():
    attempt = attempt_with(("1.25", "2"), solution_seen=True)
    assert attempt.tried and not attempt.solved


def test_feedback_goes_when_its_entry_changes():
    attempt = attempt_with(("1.25", "2"))
    attempt.note({"a": "1.25", "b": "3"})
    assert list(attempt.marks) == ["a"]


def test_the_score_counts_each_topic_apart():
    attempts = [
        attempt_with(("9", "9"), kind=KINDS[1]),
        attempt_with(("1.25", "2")),
        attempt_with(("9", "2"), ("1.25", "2")),
        attempt_with(kind=KINDS[2]),
    ]
    assert score_table(attempts).rows == ((KINDS[0].title, "2", "2", "1"), (KINDS[1].title, "1", "0", "0"))
