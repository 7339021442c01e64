"""Fit a model, and read its three tables: the model, a row a term, a row a case."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd

from regression_core.arrays import Floats, Mask
from regression_core.errors import RegressionError
from regression_core.fitting.columns import Columns
from regression_core.fitting.least_squares import ROUNDING, Decomposition, centre, decompose, is_constant
from regression_core.fitting.sums import Anova, sum_of_squares
from regression_core.fitting.t_test import t_test
from regression_core.fitting.terms import Term, design_matrix, terms_of
from regression_core.formatting import count

INTERCEPT = "Intercept"
# Products and squares of values within these bounds stay inside floating point.
LARGEST_VALUE = 1e70
SMALLEST_VALUE = 1e-70


@dataclass(frozen=True, eq=False)
class Fit(Anova):
    """A least-squares fit. Arrays have a value for each case used, in the frame's order."""

    columns: Columns
    outcome: str
    predictors: tuple[str, ...]
    used: Mask  # over all the frame's rows
    terms: tuple[Term, ...]  # the estimated slopes
    constant: tuple[str, ...]  # predictors left out because they do not vary
    redundant: tuple[Term, ...]  # terms left out because earlier ones already hold them
    decomposition: Decomposition
    mean: float
    intercept: float
    slopes: Floats
    observed: Floats
    explained: Floats  # ŷ − ȳ
    residuals: Floats  # y − ŷ

    @property
    def fitted(self) -> Floats:
        return self.mean + self.explained

    @property
    def rows(self) -> pd.Index:
        """The frame's own labels for the cases used."""
        return self.columns.frame.index[self.used]

    @property
    def term_labels(self) -> list[str]:
        return [term.label(self.columns) for term in self.terms]

    @property
    def n_left_out(self) -> int:
        return len(self.used) - self.n

    @cached_property
    def positions(self) -> dict[str, list[int]]:
        """For each predictor with a slope, where its terms stand in `terms`."""
        found: dict[str, list[int]] = {}
        for position, term in enumerate(self.terms):
            found.setdefault(term.predictor, []).append(position)
        return found

    @cached_property
    def coordinates(self) -> Floats:
        """ŷ − ȳ in the orthonormal basis, (k,). Their squares add up to SSm, term by term in the order of entry."""
        return self.decomposition.basis.T @ self.explained

    @cached_property
    def estimates(self) -> dict[str, Floats]:
        """The columns of `coefficients` as arrays, intercept first. NaN where a value is undefined."""
        parts = self.decomposition
        b = np.concatenate([[self.intercept], self.slopes])
        intercept_weight = 1 / self.n + sum_of_squares(parts.means @ parts.to_slopes)
        se = self.standard_error * np.sqrt(np.concatenate([[intercept_weight], (parts.to_slopes**2).sum(axis=1)]))
        if self.is_perfect:
            se[:] = np.nan
        t, p, margin = t_test(b, se, self.df_residual)
        return {
            "b": b,
            "se": se,
            "beta": np.concatenate([[np.nan], self.slopes * parts.lengths / np.sqrt(self.ss_total)]),
            "t": t,
            "p": p,
            "ci_low": b - margin,
            "ci_high": b + margin,
        }

    @property
    def coefficients(self) -> pd.DataFrame:
        names = pd.Index([INTERCEPT, *(term.name for term in self.terms)], name="term")
        return pd.DataFrame(self.estimates, index=names)

    @property
    def cases(self) -> pd.DataFrame:
        return pd.DataFrame(
            {"observed": self.observed, "fitted": self.fitted, "residual": self.residuals}, index=self.rows
        )

    @property
    def design(self) -> Floats:
        """X without the intercept's column: (n, df_model)."""
        return design_matrix(self.columns, self.terms, self.used)

    def label(self, name: str) -> str:
        return self.columns.label(name)

    def reference_group(self, name: str) -> str | None:
        """The group that a categorical variable's dummies are compared with. None for a number."""
        groups = self.columns[name].groups
        return None if groups is None else groups[self.columns.groups_among(name, self.used)[0]]

    def with_predictors(self, predictors: Sequence[str]) -> "Fit":
        """Another model for the same outcome, on no other cases than these."""
        return fit_columns(self.columns, self.outcome, predictors, among=self.used)

    def in_order(self, predictors: Sequence[str]) -> "Fit":
        """The same slopes in another order of entry, without fitting again. A redundant term stays out."""
        order = [position for name in predictors for position in self.positions.get(name, [])]
        terms, parts = tuple(self.terms[position] for position in order), self.decomposition.in_order(order)
        return replace(self, predictors=tuple(predictors), terms=terms, decomposition=parts, slopes=self.slopes[order])

    def design_for(self, frame: pd.DataFrame) -> Floats:
        """X for new cases, (rows, df_model). `frame` holds each column that the terms are made from."""
        return design_matrix(Columns(frame), self.terms, np.ones(len(frame), dtype=bool))

    def predict(self, design: Floats) -> Floats:
        return self.mean + (design - self.decomposition.means) @ self.slopes


def fit(
    frame: pd.DataFrame,
    outcome: str,
    predictors: Sequence[str] = (),
    *,
    interactions: Mapping[str, tuple[str, str]] | None = None,
) -> Fit:
    """Regress `outcome` on `predictors`, using the cases that have a value for all of them.

    `interactions` gives names to products of two columns; such a name can then be a predictor.
    """
    names = [predictors] if isinstance(predictors, str) else predictors
    return fit_columns(Columns(frame, interactions=interactions), outcome, names)


def fit_columns(
    columns: Columns,
    outcome: str,
    predictors: Sequence[str],
    among: Mask | None = None,
    only: Collection[Term] | None = None,
) -> Fit:
    """`fit`, on columns that are converted already, with no other rows than `among` and no other terms than `only`."""
    predictors = tuple(dict.fromkeys(predictors))
    used = _complete_cases(columns, outcome, predictors, among)
    observed = columns[outcome].values[used]
    n = len(observed)
    mean, deviations = centre(observed)  # y − ȳ
    if is_constant(float(mean), deviations):
        raise RegressionError(
            f"All {count(n, 'case')} used have the same “{columns.label(outcome)}”, so there is no variation "
            "to explain. Choose another outcome."
        )

    candidates = [term for term in terms_of(columns, predictors, used) if only is None or term in only]
    parts = decompose(design_matrix(columns, candidates, used))
    if n < len(parts.kept) + 2:
        raise RegressionError(
            f"There are too few cases: {n} with complete data, and this model needs at least "
            f"{len(candidates) + 2}. Take out a predictor or add cases."
        )

    ss_total = sum_of_squares(deviations)
    slopes = parts.slopes(deviations)
    explained = parts.project(deviations)  # ŷ − ȳ
    residuals = deviations - explained  # y − ŷ
    if parts.fits_exactly(float(mean), deviations, residuals) and len(slopes):
        explained, residuals = deviations, np.zeros(n)

    # What is zero but for rounding is zero, so that nobody reads a slope of 3 × 10⁻¹⁷.
    slopes[np.abs(slopes) * parts.lengths < ROUNDING * ss_total**0.5] = 0
    if not slopes.any():
        explained, residuals = np.zeros(n), deviations
    intercept = float(mean - parts.means @ slopes)
    if abs(intercept) < ROUNDING * ((ss_total / n) ** 0.5 + np.abs(parts.means) @ np.abs(slopes)):
        intercept = 0.0

    kept, flat = set(parts.kept.tolist()), set(parts.constant.tolist())
    varying = {term.predictor for position, term in enumerate(candidates) if position not in flat}
    return Fit(
        n=n,
        df_model=len(kept),
        ss_total=ss_total,
        ss_model=sum_of_squares(explained),
        ss_residual=sum_of_squares(residuals),
        columns=columns,
        outcome=outcome,
        predictors=predictors,
        used=used,
        terms=tuple(term for position, term in enumerate(candidates) if position in kept),
        constant=tuple(name for name in predictors if name not in varying),
        redundant=tuple(
            term for position, term in enumerate(candidates) if position not in kept and term.predictor in varying
        ),
        decomposition=parts,
        mean=float(mean),
        intercept=intercept,
        slopes=slopes,
        observed=observed,
        explained=explained,
        residuals=residuals,
    )


def _complete_cases(columns: Columns, outcome: str, predictors: Sequence[str], among: Mask | None) -> Mask:
    """Listwise deletion, after checking that these variables can form a model at all."""
    label = columns.label(outcome)
    sources = [source for predictor in predictors for source in columns.sources(predictor)]
    if outcome in sources:
        raise RegressionError(f"“{label}” is the outcome, so it cannot also be a predictor. Take it out of the model.")
    if columns[outcome].groups is not None and columns[outcome].present.any():
        raise RegressionError(f"The outcome must be a number, but “{label}” holds text or groups. Choose another.")

    used = np.ones(len(columns.frame), dtype=bool) if among is None else among.copy()
    for name in (outcome, *sources):
        if not columns[name].present.any():
            raise RegressionError(f"No case has a value for “{columns.label(name)}”. Choose another variable.")
        used &= columns[name].present
    if (n := np.count_nonzero(used)) < 2:
        raise RegressionError(
            f"There are too few cases: {n} with a value for every variable in the model. "
            "Take out the predictor with the most missing values, or add cases."
        )
    for name in (outcome, *sources):
        if columns[name].groups is None:
            _check_magnitude(columns, name, used)
    return used


def _check_magnitude(columns: Columns, name: str, used: Mask) -> None:
    sizes = np.abs(columns[name].values[used])
    largest = sizes.max()
    if largest > LARGEST_VALUE:
        row = columns.frame.index[used][sizes.argmax()]
        what = "an infinite value" if np.isinf(largest) else "a value too large to square"
        raise RegressionError(f"“{columns.label(name)}” has {what} in row {row}. Correct it or make it missing.")
    if 0 < largest < SMALLEST_VALUE:
        raise RegressionError(f"The values of “{columns.label(name)}” are too small to square. Use a smaller unit.")
