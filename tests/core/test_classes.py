from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest
from scipy import stats

from regression_core import RegressionError, load_example
from regression_core.classes import classroom, codes, pooling, registry
from regression_core.classes.activities import Round, Samples
from regression_core.classes.registry import Ended, Registry
from regression_core.simulation.populations import true_r_squared
from regression_core.simulation.recipes import generate
from tests.oracle import ols

LINK = {"data": ["exam"], "y": ["score"], "x": ["hours"]}
EXAM = load_example("exam").frame
LINE = Round("line", "hours")


class Clock:
    now = 1_800_000_000

    def __call__(self):
        return self.now


def started(round_=None, clock=None):
    classes = Registry(clock or Clock())
    key = classes.new_key()
    return classes, key, classes.open(key, LINK, round_)


def test_only_the_key_steers_ends_or_brings_back_a_class():
    classes, key, room = started()
    for act in (lambda other: classes.steer(room.code, other, LINE), lambda other: classes.end(room.code, other)):
        for other in (classes.new_key(), room.code, ""):
            with pytest.raises(RegressionError, match="Only the browser"):
                act(other)
    assert classes.open(key, LINK, LINE) is room and room.board is None
    assert Registry(Clock()).open(key, LINK).code == room.code != classes.open(classes.new_key(), LINK).code
    assert codes.tidy(f" {room.code[:4].lower()}-{room.code[4:]}") == room.code


def test_an_ended_class_stays_ended_and_an_old_one_ends():
    clock = Clock()
    classes, key, room = started(clock=clock)
    old_key = classes.new_key()
    old = classes.open(old_key, LINK)
    classes.end(room.code, key)
    with pytest.raises(Ended):
        classes.open(key, LINK)
    clock.now += 12 * 3600 + 1
    assert classes.find(room.code) is classes.find(old.code) is None and classes.has_ended(old.code)
    with pytest.raises(Ended):
        Registry(clock).open(old_key, LINK)


def test_classes_are_limited_in_number_and_size(monkeypatch):
    monkeypatch.setattr(registry, "MOST_CLASSES", 1)
    monkeypatch.setattr(classroom, "MOST_STUDENTS", 2)
    clock = Clock()
    classes, _, room = started(clock=clock)
    assert [room.join(student) for student in "aba"] == [True, True, False]
    with pytest.raises(RegressionError, match="full"):
        room.join("c")
    with pytest.raises(RegressionError, match="limit"):
        classes.open(classes.new_key(), LINK)
    clock.now += 3600
    large = {"data": ["generated"], "n": ["100000"], "slopes": ["1"], "noise": ["1"], "seed": ["1"]}
    with pytest.raises(RegressionError, match="50,000 cells"):
        classes.open(classes.new_key(), large)
    classes.open(classes.new_key(), LINK)
    assert not (classes.find(room.code) or classes.has_ended(room.code))


def test_wrong_guesses_are_slowed_and_the_right_code_from_the_same_hall_is_not():
    clock = Clock()
    classes, _, room = started(clock=clock)
    assert [classes.pause_for_wrong_guess("hall") for _ in range(8)] == [0.5, 1, 1.5, 2, 2.5, 3, 3, 3]
    assert classes.find(room.code) is room and classes.pause_for_wrong_guess("elsewhere") == 0.5
    clock.now += 61
    assert classes.pause_for_wrong_guess("hall") == 0.5


def test_a_hall_at_once_gives_one_answer_each_and_nobody_is_below_least_squares():
    _, _, room = started(LINE)
    best = ols(EXAM, "score", ["hours"])
    with ThreadPoolExecutor(16) as pool:
        list(pool.map(lambda i: room.answer(str(i % 100), LINE.id, (40.0, i / 100)), range(300)))
    room.answer("0", LINE.id, tuple(best.params))
    answers = room.board.answers
    assert len(answers) == 100 and min(answer.value for answer in answers) == room.board.activity.fit.ss_residual
    for answer in answers:
        b0, b1 = answer.numbers
        assert answer.value == pytest.approx(((EXAM.score - b0 - b1 * EXAM.hours) ** 2).sum())
    worst = max(answers, key=lambda answer: answer.value)
    assert f"{worst.value / best.ssr - 1:.0%} above" in pooling.how_close(room.board.activity, worst, answers)
    assert "you found" in pooling.how_close(room.board.activity, room.board.sent["0"], answers)


def test_the_reveal_closes_a_round_but_an_answer_from_before_a_restart_still_counts():
    classes, key, room = started(replace(LINE, revealed=True))
    with pytest.raises(RegressionError, match="over"):
        room.answer("a", LINE.id, (1, 2))
    for line in ((1, 2), (3, 4)):
        room.answer("a", LINE.id, line, sent_before=True)
    assert [answer.numbers for answer in room.board.answers] == [(1, 2)]
    classes.steer(room.code, key, Round("line", "hours"))
    with pytest.raises(RegressionError, match="over"):
        room.answer("a", LINE.id, (1, 2), sent_before=True)
    assert not room.board.answers


@pytest.mark.parametrize("round_", [LINE, Round("sample")])
@pytest.mark.parametrize("numbers", [(), (1, 2, 3), (float("nan"), 1), (1e50, 1), (1.5,), (-1,), (float("inf"),)])
def test_only_ordinary_numbers_are_pooled(round_, numbers):
    with pytest.raises(RegressionError):
        started(round_)[2].answer("a", round_.id, numbers)


def test_the_rooms_f_values_are_counted_as_statsmodels_would():
    _, _, room = started(Round("sample", n=50, simulated=40, id="fixed"))
    samples, answers = room.board.activity, room.board.answers
    fits = [ols(generate(samples.recipe(*answer.numbers)).frame, "y", ["x1"]) for answer in answers]
    assert [answer.value for answer in answers] == pytest.approx([fit.fvalue for fit in fits])
    counts = pooling.tally(samples, answers)
    assert counts.above_one == sum(fit.fvalue > 1 for fit in fits)
    assert counts.significant == sum(fit.f_pvalue < 0.05 for fit in fits)
    assert counts.chance_above_one == pytest.approx(stats.f.sf(1, 1, 48))
    assert pooling.how_many(answers, "sample") == "40 samples, 40 from simulated students"
    assert [true_r_squared(Samples(30, effect).recipe(1)) for effect in (0, 0.2)] == pytest.approx([0, 0.2])
