"""The pictures a chip or two away from the model in use, and what each step to them would change."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import combinations

from regression_core import Fit, RegressionError, Work
from regression_core.arrays import Floats
from regression_core.results import wording
from regression_ui.server.shared import Results
from regression_ui.stage.change import change_between
from regression_ui.stage.encoder import Encoded, encode
from regression_ui.stage.parts import shares_of
from regression_ui.stage.picture import EQUATION_TERMS, Problem
from regression_ui.stage.shown import with_ghost

Names = tuple[str, ...]

MOST_STEPS = 28
MOST_CELLS = 4_000_000  # of X, in all the fits together
NOTHING = encode(None)


@dataclass(frozen=True)
class Order:
    """All of a picture that depends on the order of entry."""

    equation: str
    shares: list[tuple[str, float]]
    rotation: Floats | None = None  # (k, k), from the picture's basis to that of this order


@dataclass(frozen=True)
class Step:
    wanted: Names
    predictors: Names  # as the model's rules have them
    notice: str
    picture: Encoded
    order: Encoded = NOTHING  # if the picture's own is another
    change: Encoded = NOTHING


@dataclass(frozen=True)
class _Drawn:
    fit: Fit
    picture: Encoded

    def __len__(self) -> int:
        return len(self.picture) + 8 * self.fit.n * (self.fit.df_model + 4)


class Neighbours:
    """Seven chips make 128 sets of predictors but 13,700 orders, so a hall shares one picture for each set."""

    def __init__(self, work: Work, results: Results, current: Callable[[], Fit]) -> None:
        self.work, self.results, self._current = work, results, current
        self._place = {name: place for place, name in enumerate(work.data.variables)}

    def last_change(self) -> Encoded:
        previous, now = self.work.view.previous, self.work.model.predictors
        if previous is None or not set(previous) <= self._place.keys():
            return NOTHING
        try:
            return self._change(self.fit(previous), self.fit(now))
        except RegressionError:
            return NOTHING

    def steps(self, first: Names, near: bool) -> Iterator[Step]:
        """`first` are the chips in view."""
        work, (outcome, predictors), usable = self.work, self.work.model, self.work.data.names()
        names = [name for name in dict.fromkeys([*first, *predictors, *usable]) if name != outcome]
        names = [name for name in names if name in usable][:MOST_STEPS]
        taps: list[Names] = [(name,) for name in names]
        # On an example, a second quick drop need not wait for a distant server either.
        if isinstance(work.source, str) and self.results.are_shared and not near:
            taps += combinations(names, 2)
        widths = {name: self._width(name) for name in {*predictors, *names}}
        has_rules = work.view.against or any(variable.made_from for variable in work.data.variables.values())
        cells = MOST_CELLS // len(work.shown.frame)
        for tapped in taps[:MOST_STEPS]:
            wanted = tuple(name for name in (*predictors, *tapped) if (name in predictors) != (name in tapped))
            if (needed := 2 + sum(widths[name] for name in wanted)) <= cells:
                cells -= needed
                ruled = work.with_model(work.model.with_predictors(wanted)) if has_rules else None
                yield self._step(wanted, ruled, is_next=len(tapped) == 1)

    def _step(self, wanted: Names, ruled: Work | None, is_next: bool) -> Step:
        names, notice = (ruled.model.predictors, ruled.notice) if ruled else (wanted, "")
        try:
            # Against a simpler model, a picture depends on the step that leads to it.
            drawn = self._drawn(names, ruled if ruled and ruled.view.against else self.work)
        except RegressionError as error:
            return Step(wanted, names, notice, encode(Problem(str(error))))
        if not is_next:
            return Step(wanted, names, notice, drawn.picture)
        order = NOTHING
        if drawn.fit.predictors != names:
            order = self.results.get(("order", names), lambda: encode(order_of(drawn.fit.in_order(names))))
        try:
            change = self._change(self.fit(self.work.model.predictors), drawn.fit)
        except RegressionError:
            change = NOTHING
        return Step(wanted, names, notice, drawn.picture, order, change)

    def _drawn(self, names: Names, work: Work) -> _Drawn:
        def in_order(order: Names) -> _Drawn:
            def draw() -> _Drawn:
                fit = work.shown.fit(work.model.outcome, order)
                return _Drawn(fit, encode(with_ghost(work, fit)))

            return self.results.get(("picture", order), draw)

        if not self.results.are_shared:
            return in_order(names)
        drawn = in_order(tuple(sorted(names, key=self._place.__getitem__)))
        return in_order(names) if drawn.fit.redundant else drawn  # then the order decides which slopes there are

    def fit(self, names: Names) -> Fit:
        """In the order that the hall shares, if it does."""
        work = self.work
        if self.results.are_shared and len(work.data.frame) * len(self._place) <= MOST_CELLS // MOST_STEPS:
            return self._drawn(names, work).fit
        return self._current() if names == work.model.predictors else work.shown.fit(work.model.outcome, names)

    def _change(self, before: Fit, after: Fit) -> Encoded:
        key = ("change", before.predictors, after.predictors)
        return self.results.get(key, lambda: encode(change_between(before, after, self.work.shown)))

    def _width(self, name: str) -> int:
        columns = self.work.shown.columns
        return math.prod(len(groups) - 1 if (groups := columns[part].groups) else 1 for part in columns.sources(name))


def order_of(fit: Fit, drawn: Fit | None = None) -> Order:
    """With the fit that was `drawn`, the shares can follow a dragged case."""
    rotation = drawn.decomposition.basis.T @ fit.decomposition.basis if drawn else None
    return Order(wording.equation(fit, EQUATION_TERMS), list(shares_of(fit).items()), rotation)
