"""Descriptives, correlations and collinearity, on the model's own cases and with groups as 0/1 dummies."""

from itertools import chain

import numpy as np
import pandas as pd
from scipy.special import betainc

from regression_core.arrays import Floats
from regression_core.fitting.fit import Fit
from regression_core.fitting.least_squares import OWN_PART
from regression_core.fitting.terms import design_matrix


def descriptives(model: Fit) -> pd.DataFrame:
    """A row for the outcome and for each term: mean, sd, minimum, maximum."""
    parts = model.decomposition
    means, sds = np.r_[model.mean, parts.means], np.r_[model.ss_total**0.5, parts.lengths] / np.sqrt(model.df_total)
    means[np.abs(means) < OWN_PART * sds] = 0  # a centred variable
    columns = (design_matrix(model.columns, [term], model.used) for term in model.terms)  # one at a time
    low, high = np.array([(values.min(), values.max()) for values in chain([model.observed], columns)]).T
    return pd.DataFrame({"mean": means, "sd": sds, "minimum": low, "maximum": high}, index=_names(model))


def correlation_matrix(model: Fit) -> pd.DataFrame:
    """Pearson's r between the outcome and the terms, outcome first."""
    # Each variable as a unit vector, in the fit's basis and the direction of the residuals.
    directions = np.zeros((model.df_model + 1,) * 2)
    directions[:, 0] = np.r_[model.ss_residual**0.5, model.coordinates] / model.ss_total**0.5
    directions[1:, 1:] = np.linalg.inv(_scaled_inverse(model))
    r = np.clip(directions.T @ directions, -1, 1)
    np.fill_diagonal(r, 1)
    return pd.DataFrame(r, index=_names(model), columns=_names(model))


def correlation_p(r: Floats, n: int) -> Floats:
    """The two-sided p of each r."""
    return np.asarray(betainc((n - 2) / 2, 0.5, 1 - r**2))


def term_correlations(model: Fit) -> pd.DataFrame:
    """A row a slope: zero_order, partial, part, tolerance, vif.

    The partial correlation is NaN where the other terms leave nothing of the outcome to correlate with.
    """
    scaled = _scaled_inverse(model)
    vif = np.maximum(1, (scaled**2).sum(axis=1))
    part = model.estimates["beta"][1:] / np.sqrt(vif)
    left_by_others = np.sqrt(part**2 + model.ss_residual / model.ss_total)
    table = {
        "zero_order": np.clip(np.linalg.inv(scaled).T @ model.coordinates / np.sqrt(model.ss_total), -1, 1),
        "partial": part / np.where(left_by_others > OWN_PART, left_by_others, np.nan),
        "part": part,
        "tolerance": 1 / vif,
        "vif": vif,
    }
    return pd.DataFrame(table, index=_names(model)[1:])


def generalised_vif(model: Fit) -> dict[str, float]:
    """Fox and Monette's GVIF for each predictor: the VIF, but the same whichever group is the reference."""
    scaled = _scaled_inverse(model)
    columns = np.asarray(np.linalg.inv(scaled), dtype=float)
    return {
        name: max(1.0, float(np.exp(_log_volume(columns[:, terms]) + _log_volume(scaled[terms].T))))
        for name, terms in model.positions.items()
    }


def _scaled_inverse(model: Fit) -> Floats:
    """S, with S @ S.T the inverse of the terms' correlation matrix."""
    return model.decomposition.to_slopes * model.decomposition.lengths[:, None]


def _log_volume(columns: Floats) -> float:
    """ln det(columns.T @ columns)."""
    return float(2 * np.log(np.abs(np.linalg.qr(columns).R.diagonal())).sum())


def _names(model: Fit) -> list[str]:
    return [model.outcome, *(term.name for term in model.terms)]
