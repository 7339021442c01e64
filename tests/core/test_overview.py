import numpy as np
import pandas as pd
import pytest

from regression_core import Dataset, RegressionError, load_example, read_table
from regression_core.data.typed import typed_bytes
from regression_core.results.overview import BARS, cell_text, profile


def profile_of(values):
    return profile(Dataset.of(pd.DataFrame({"x": values}), "data"), "x")


def test_a_numbers_bars_are_numpys_histogram():
    values = np.random.default_rng(1).normal(size=500)
    assert profile_of(values).bars == tuple(np.histogram(values, BARS)[0])


def test_a_rating_scale_gets_a_bar_for_each_point():
    found = profile_of([1, 2, 2, 5, 5, 5, np.nan])
    assert (found.bars, found.missing, found.detail) == ((1, 2, 0, 0, 3), 1, "1 to 5")


@pytest.mark.parametrize(
    ("values", "detail"),
    [([4.0, 4.0], "Always 4"), ([np.nan, np.inf], "No values"), ([-1.7e308, 1.7e308], "-1.7e+308 to 1.7e+308")],
)
def test_odd_columns_are_described_without_a_fuss(values, detail):
    assert profile_of(values).detail == detail


def test_a_category_names_its_reference_and_an_identifier_its_reason():
    species = profile(load_example("penguins"), "species")
    assert (species.bars, species.detail) == ((152, 68, 124), "Adelie (reference), Chinstrap and Gentoo")
    assert profile(load_example("crime"), "state").detail == "Not offered in the Lab. It names the cases."


def test_a_cell_shows_all_of_a_large_number_and_enough_of_a_small_one():
    values = [123456789.12, 1 / 3, 1.234567891e-7, 2007.0, np.nan, "text"]
    assert list(map(cell_text, values)) == ["123456789.12", "0.333333", "1.23457e-07", "2007", "", "text"]


def test_a_typed_table_may_mix_commas_and_points_and_leave_cells_unused():
    rows = [["hours", "grade", "unused"], ["1,4", "5.125", ""], ["", "", ""], ["2.5", "6,25", ""], ["4", "7", ""]]
    frame = read_table(typed_bytes(rows), name="Typed table", decimal=".").frame
    assert frame.to_dict("list") == {"hours": [1.4, 2.5, 4], "grade": [5.125, 6.25, 7]}


def test_a_typed_number_with_two_readings_is_refused():
    with pytest.raises(RegressionError, match="whole number 6250"):
        typed_bytes([["X", "Y"], ["1", "6,250"], ["2", "7"]])


def test_a_typed_table_without_cases_is_refused():
    with pytest.raises(RegressionError, match="at least two cases"):
        typed_bytes([["X", "Y"], ["1", "2"], ["", ""]])
