"""How far each case's predictor values lie from the others'."""

import numpy as np

from regression_core.arrays import Floats
from regression_core.fitting.fit import Fit

# A leverage this close to 1 is 1 but for rounding.
_ALMOST_ONE = 1 - 1e-10


def leverage(model: Fit) -> Floats:
    """The hat matrix's diagonal, (n,), from 1/n to 1. It is exactly 1 for a case that alone decides a slope."""
    basis = model.decomposition.basis
    diagonal = 1 / model.n + np.einsum("ij,ij->i", basis, basis)
    return np.where(diagonal > _ALMOST_ONE, 1.0, diagonal)
