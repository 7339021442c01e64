"""Least squares by QR on centred, scaled columns. Arrays in, arrays out."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.linalg import lapack

from regression_core.arrays import Floats, Integers

# Data files carry about 15 significant digits, so a difference below this share of a value is rounding.
ROUNDING = 1e-14
# A column whose own part is below this share of its spread repeats the columns before it.
# NIST's hardest set (Filip) has a real column near 1e-7.
OWN_PART = 1e-9
BLOCK_ROWS = 10_000


@dataclass(frozen=True, eq=False)
class Decomposition:
    """The independent columns of X as (X[:, kept] − means) = basis @ inverse(to_slopes).

    basis: (n, k), orthonormal and orthogonal to the intercept. The hat matrix is 1/n + basis @ basis.T.
    to_slopes: (k, k), upper triangular. Slopes are to_slopes @ basis.T @ y, with covariance
        MSr · to_slopes @ to_slopes.T.
    means, lengths: (k,), each kept column's mean and √Σ(x − x̄)².
    """

    kept: Integers
    constant: Integers
    means: Floats
    lengths: Floats
    basis: Floats
    to_slopes: Floats

    def project(self, deviations: Floats) -> Floats:
        """ŷ − ȳ for y − ȳ, which is (n,) or (n, several outcomes)."""
        return self.basis @ (self.basis.T @ deviations)

    def slopes(self, deviations: Floats) -> Floats:
        return self.to_slopes @ (self.basis.T @ deviations)

    def in_order(self, order: Sequence[int]) -> "Decomposition":
        """The same columns in another order. That needs a new QR only of the small triangle."""
        places = list(order)
        means, lengths = self.means[places], self.lengths[places]
        rotation, triangle = _qr(_inverse(self.to_slopes * self.lengths[:, None])[:, places])
        to_slopes = _inverse(triangle) / lengths[:, None]
        return Decomposition(self.kept[places], self.constant, means, lengths, self.basis @ rotation, to_slopes)

    def fits_exactly(self, mean: float, deviations: Floats, residuals: Floats) -> bool:
        """Whether the residuals are no more than the rounding in y and X."""
        n, length = len(deviations), _length(deviations)
        rounding = _rounding(mean, length, n) + np.abs(self.slopes(deviations)) @ _rounding(self.means, self.lengths, n)
        return bool(_length(residuals) <= max(OWN_PART * length, float(rounding)))


def centre(values: Floats, out: Floats | None = None) -> tuple[Floats, Floats]:
    """Means and deviations, down the first axis. The second pass recovers what a large offset cost the first."""
    n = len(values)
    means = values.sum(axis=0) / n
    deviations = np.subtract(values, means, out=out)
    remainder = deviations.sum(axis=0) / n
    deviations -= remainder
    return means + remainder, deviations


def is_constant(mean: float, deviations: Floats) -> bool:
    length = _length(deviations)
    return bool(length <= _rounding(mean, length, len(deviations)) / 10)


def decompose(design: Floats) -> Decomposition:
    """Factor X, (n, columns), leaving out each column that is constant or repeats earlier ones.

    The basis takes over X's own memory, which at the limits is 160 MB.
    """
    n = len(design)
    means, centred = centre(design, out=design)
    lengths = np.sqrt(np.einsum("ij,ij->j", centred, centred))
    rounding = _rounding(means, lengths, n)
    varies = lengths > rounding / 10
    kept = np.flatnonzero(varies)
    if not varies.all():
        for place, column in enumerate(kept):
            centred[:, place] = centred[:, column]
        centred = centred[:, : len(kept)]
    centred /= lengths[kept]

    basis, triangle = _qr(centred)
    rotation = None
    while True:
        inverse, repeat = _invert(triangle, rounding[kept] / lengths[kept])
        if repeat is None:
            break
        # Dropping a column needs a new QR only of the small triangle.
        kept = np.delete(kept, repeat)
        turn, triangle = _qr(np.delete(triangle, repeat, axis=1))
        rotation = turn if rotation is None else rotation @ turn
    if rotation is not None:
        for block in np.array_split(basis, n // BLOCK_ROWS + 1):
            block[:, : rotation.shape[1]] = block @ rotation
        basis = basis[:, : rotation.shape[1]]
    return Decomposition(
        kept, np.flatnonzero(~varies), means[kept], lengths[kept], basis, inverse / lengths[kept, None]
    )


def _qr(matrix: Floats) -> tuple[Floats, Floats]:
    """Householder QR in the matrix's own memory. LAPACK directly: the wrappers cost more than a small fit."""
    size = min(matrix.shape)
    if size == 0:
        return matrix, np.zeros((0, 0))
    packed, reflectors, _, _ = lapack.dgeqrf(matrix, lwork=64 * matrix.shape[1], overwrite_a=True)
    triangle = np.triu(packed[:size])
    basis, _, _ = lapack.dorgqr(packed[:, :size], reflectors, lwork=64 * size, overwrite_a=True)
    return basis, triangle


def _invert(triangle: Floats, rounding: Floats) -> tuple[Floats, int | None]:
    """R⁻¹, and the first column that the ones before it reproduce to within their rounding, if any."""
    vanishing = np.flatnonzero(np.abs(triangle.diagonal()) < OWN_PART)
    size = int(vanishing[0]) if len(vanishing) else len(triangle)
    inverse = _inverse(triangle[:size, :size])
    drowned = np.flatnonzero(rounding[:size] @ np.abs(inverse) > 1)
    if len(drowned):
        return inverse, int(drowned[0])
    return inverse, size if size < triangle.shape[1] else None


def _inverse(triangle: Floats) -> Floats:
    return lapack.dtrtri(triangle)[0] if len(triangle) else np.zeros((0, 0))


def _length(vector: Floats) -> float:
    return float(np.sqrt(vector @ vector))


def _rounding(means: Floats | float, lengths: Floats | float, n: int) -> Floats:
    """How much of a column's length may be rounding: a share of its length before centring."""
    return np.asarray(ROUNDING * np.hypot(lengths, means * n**0.5))
