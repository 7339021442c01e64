"""Lecturers store set codes. If a pinned value here changes, their worksheets no longer match their links."""

import hashlib
from dataclasses import replace

import pytest

from regression_core import RegressionError
from regression_core.exercises import KINDS, ExerciseSet, Interval, NumberQuestion, Plot, sets, texts

PINNED = {
    "1-P-30-482913": "c8a9c718ce51812e",
    "1-S-30-482914": "930af3f8b437135a",
    "1-G-30-482915": "c33e2b1c2cf1aaa5",
    "1-A-30-482916": "78f8817aa13a2ca2",
    "1-F-30-482917": "e857f1adbdc71d70",
    "1-R-30-482918": "1a7752451ec1c855",
    "1-T-30-482919": "9cdbf86840137e7b",
    "1-D-30-482920": "7abd0d11b86a5230",
    "1-C-30-482921": "67d5c11ddee981f9",
    "1-I-30-482922": "fd7a7f928ec19b7a",
    "1-TRFAGSP-30-999999": "37f4d95f6cff544f",
}


def numbers_of(exercise):
    """All that a code decides, apart from the wording."""
    answers = [
        (q.key, f"{q.value + 1e-9:.4f}") if isinstance(q, NumberQuestion) else (q.key, q.answer, *q.options)
        for q in exercise.questions
    ]
    facts = [statement.name for statement in texts.STATEMENTS if statement.text == exercise.given]
    facts += [i for i, story in enumerate(texts.STORIES) if f" {story.case}" in exercise.prompt and not facts]
    if (figure := exercise.solution.figure) and not isinstance(figure, Interval):
        model = figure.model
        facts += [model.n, model.df_model, f"{model.ss_model + 1e-9:.4f}", f"{model.ss_residual + 1e-9:.4f}"]
        if isinstance(figure, Plot):
            facts += [
                figure.case,
                *(f"{value:.4f}" for value in figure.data.frame.select_dtypes("number").to_numpy().flat),
            ]
    return answers, facts


def fingerprint(code):
    numbers = [numbers_of(exercise) for exercise in ExerciseSet.from_code(code).all()]
    return hashlib.sha256(repr(numbers).encode()).hexdigest()[:16]


@pytest.mark.parametrize("code", PINNED)
def test_a_stored_code_gives_the_same_exercises_in_every_release(code):
    assert fingerprint(code) == PINNED[code]


def test_the_first_exercises_of_one_code_read_as_they_always_did():
    predict, sums = ExerciseSet.from_code("1-PS-2-482913").all()
    assert "= 38 − 2.4 × " in predict.given
    assert [question.answer for question in predict.questions] == ["16.4", "4"]
    assert [question.answer for question in sums.questions] == ["10", "118", "14", "104", ".881"]


def test_every_kind_has_its_own_letter_and_a_pinned_code():
    assert sorted(kind.letter for kind in KINDS) == sorted({code.split("-")[1] for code in PINNED if code[3] == "-"})


def test_later_statements_stories_and_kinds_leave_stored_codes_alone(monkeypatch):
    later = sets.VERSION + 1
    statement = replace(texts.STATEMENTS[0], name="new", text="A new statement.", since=later)
    monkeypatch.setattr(texts, "STATEMENTS", (*texts.STATEMENTS, statement))
    monkeypatch.setattr(texts, "STORIES", (*texts.STORIES, replace(texts.STORIES[0], case="newcomer", since=later)))
    monkeypatch.setattr(sets, "KINDS", (replace(KINDS[0], key="new", letter="Z"), *KINDS))
    monkeypatch.setattr(sets, "VERSION", later)

    assert {code: fingerprint(code) for code in PINNED} == PINNED
    newer = ExerciseSet(KINDS[-1:], 123456, len(texts.STATEMENTS), later)
    assert statement.text in [exercise.given for exercise in newer.all()]


def test_no_statement_or_story_waits_for_a_version_that_does_not_exist():
    assert max(entry.since for entry in (*texts.STATEMENTS, *texts.STORIES)) <= sets.VERSION


def test_a_set_starts_easy_if_it_opens_on_one_predictor_and_no_groups():
    found = set()
    for seed in range(100_000, 100_030):
        exercises = ExerciseSet.from_code(f"1-PF-{seed}")
        predict, f_ratio = exercises.all()
        assert exercises.starts_easy == (predict.given.count("×") == 1 and "groups" not in f_ratio.prompt)
        found.add(exercises.starts_easy)
    assert found == {True, False}


def test_a_longer_set_starts_with_the_shorter_one():
    short, long = (ExerciseSet(KINDS, 654321, length).all() for length in (7, 14))
    assert list(map(numbers_of, short)) == list(map(numbers_of, long[:7])) != list(map(numbers_of, long[7:]))


@pytest.mark.parametrize("exercises", [ExerciseSet(KINDS, 100_000, 30), ExerciseSet(KINDS[::-2], 999_999)])
def test_a_code_leads_back_to_its_set_in_any_case(exercises):
    assert ExerciseSet.from_code(exercises.code) == exercises == ExerciseSet.from_code(f" {exercises.code.lower()} ")


@pytest.mark.parametrize(
    ("code", "reason"),
    [
        ("", "missing or mistyped"),
        ("1-PS-6-012345", "missing or mistyped"),
        ("1-" + "P" * 10_000, "missing or mistyped"),
        ("99-anything", "newer version"),
        ("1-PZ-6-482913", "the letter Z"),
        ("1-PP-6-482913", "twice"),
        ("1-P-0-482913", "1 to 30"),
        ("1-P-31-482913", "1 to 30"),
    ],
    ids=lambda value: value[:20],
)
def test_a_broken_code_says_what_is_wrong(code, reason):
    with pytest.raises(RegressionError, match=reason):
        ExerciseSet.from_code(code)


def test_a_code_that_was_cut_short_never_opens_another_set():
    code = "1-PSA-12-482913"
    for length in range(len(code)):
        with pytest.raises(RegressionError):
            ExerciseSet.from_code(code[:length])
