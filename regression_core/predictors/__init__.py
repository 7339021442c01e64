"""What each predictor adds: its interval, its share, its place in a hierarchy, and what it predicts."""

from regression_core.predictors.alone_and_together import added_variable, alone_and_together
from regression_core.predictors.bootstrap import bootstrap
from regression_core.predictors.correlations import correlation_matrix, descriptives, generalised_vif, term_correlations
from regression_core.predictors.group_means import group_means
from regression_core.predictors.hierarchy import hierarchy
from regression_core.predictors.intervals import robust, usual
from regression_core.predictors.new_terms import with_term
from regression_core.predictors.prediction import predict
from regression_core.predictors.shares import shares
from regression_core.predictors.simple_slopes import simple_slopes

__all__ = [
    "added_variable",
    "alone_and_together",
    "bootstrap",
    "correlation_matrix",
    "descriptives",
    "generalised_vif",
    "group_means",
    "hierarchy",
    "predict",
    "robust",
    "shares",
    "simple_slopes",
    "term_correlations",
    "usual",
    "with_term",
]
