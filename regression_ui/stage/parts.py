"""Each predictor's part in a fit: its share of the bar, and what its chip says."""

from dataclasses import dataclass

from regression_core import Fit
from regression_core import formatting as fmt
from regression_core.fitting.comparison import entering_first, entering_last
from regression_core.results.noticing import p_of, slope_of
from regression_core.results.wording import brief


@dataclass(frozen=True)
class Part:
    variable: str
    ss: float  # what it adds to the predictors before it
    df: int
    effect: str  # "b = 1.07", or "3 groups"
    p: str


@dataclass(frozen=True)
class Overlap:
    own: float  # the sum of squares that only this predictor explains
    words: str


def parts_of(model: Fit) -> list[Part]:
    """In the order of entry. A predictor without a slope has none."""
    return [
        Part(name, ss, len(model.positions[name]), _effect(model, name), _p(model, name))
        for name, ss in shares_of(model).items()
    ]


def shares_of(model: Fit) -> dict[str, float]:
    squares = (model.coordinates**2).tolist()
    return {name: sum(squares[term] for term in terms) for name, terms in model.positions.items()}


def overlaps_of(model: Fit) -> list[Overlap]:
    """One for each part, if there are several."""
    return [_overlap(model, name) for name in model.positions] if len(model.positions) > 1 else []


def _effect(model: Fit, name: str) -> str:
    terms = model.positions[name]
    factor, *others = model.terms[terms[0]].factors
    if (slope := slope_of(model, name)) is None:
        return fmt.count(len(terms), "slope") if others else fmt.count(len(terms) + 1, "group")
    group = "" if others or factor.group is None else f"{fmt.shortened(factor.group, 10)}: "
    return f"{group}b = {fmt.number(slope)}"


def _p(model: Fit, name: str) -> str:
    p = p_of(model, name)
    return "" if p is None else fmt.p_statement(p)


def _overlap(model: Fit, name: str) -> Overlap:
    own, alone = entering_last(model, name).ss, entering_first(model, name)
    own_share, alone_share = (round(ss / model.ss_total, 3) for ss in (own, alone))  # so that what is printed adds up
    only, first, shared = map(fmt.bounded, (own_share, alone_share, alone_share - own_share))
    label = brief(model.label(name), 30)
    if alone_share >= own_share:
        words = f"Alone, {label} gives R² = {first}. Of that, {only} is its own and {shared} is shared with the others."
    else:
        words = f"Alone, {label} gives R² = {first}. Next to the others it explains even more: {only} is its own."
    return Overlap(own, words)
