"""What the room's answers add up to, in numbers and sentences."""

from collections.abc import Sequence
from dataclasses import dataclass

from regression_core import formatting as fmt
from regression_core.classes.activities import Answer, Lines, Samples
from regression_core.course.chance import chance_above, critical_f


@dataclass(frozen=True)
class Tally:
    above_one: int
    significant: int
    critical: float  # the F past which p < .05
    chance_above_one: float  # with no effect


def tally(samples: Samples, answers: Sequence[Answer]) -> Tally:
    shape = samples.anova(1)
    critical, values = critical_f(shape), [answer.value for answer in answers]
    return Tally(sum(f > 1 for f in values), sum(f > critical for f in values), critical, chance_above(shape, 1))


def population(samples: Samples) -> str:
    effect = f"a true R² of {fmt.bounded(samples.effect, 2)}" if samples.effect else "no effect"
    return f"Samples of {samples.n} from a population with {effect}"


def how_many(answers: Sequence[Answer], noun: str) -> str:
    simulated = sum(answer.simulated for answer in answers)
    return fmt.count(len(answers), noun) + (f", {fmt.count(simulated)} from simulated students" if simulated else "")


def ss_text(lines: Lines, value: float) -> str:
    return fmt.sum_of_squares(value, lines.fit.ss_total)


def verdict(lines: Lines, answers: Sequence[Answer]) -> str:
    least = f"Least squares: SSr = {ss_text(lines, lines.fit.ss_residual)}."
    if not answers:
        return f"{least} No line can get below it."
    return f"{least} Nobody is below it. Closest: {ss_text(lines, min(answer.value for answer in answers))}."


def how_close(lines: Lines, own: Answer, answers: Sequence[Answer]) -> str:
    least = lines.fit.ss_residual
    yours, excess = f"Your SSr is {ss_text(lines, own.value)}", own.value - least
    if not excess:
        return f"{yours}: you found the least-squares line."
    above = fmt.percent(excess / least) if excess < least * 100 else ss_text(lines, excess)
    place = 1 + sum(answer.value < own.value for answer in answers)
    return (
        f"{yours}, which is {above} above the least possible, {ss_text(lines, least)}. "
        f"That is place {fmt.count(place)} of {how_many(answers, 'line')}."
    )
