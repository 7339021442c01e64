"""Linear regression in the notation of a first-year course. Free of Streamlit and Plotly."""

from regression_core.data.dataset import Dataset, Variable
from regression_core.data.examples import load_example
from regression_core.data.model import Model
from regression_core.data.reading import read_table
from regression_core.errors import RegressionError
from regression_core.fitting.comparison import Comparison, compare, contribution
from regression_core.fitting.fit import Fit, fit
from regression_core.record import Work, open_saved
from regression_core.simulation.recipes import Recipe, generate

__all__ = [
    "Comparison",
    "Dataset",
    "Fit",
    "Model",
    "Recipe",
    "RegressionError",
    "Variable",
    "Work",
    "compare",
    "contribution",
    "fit",
    "generate",
    "load_example",
    "open_saved",
    "read_table",
]
