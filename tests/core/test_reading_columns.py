import math

import numpy as np
import pandas as pd
import pytest

from regression_core import Dataset, RegressionError, fit, read_table
from regression_core.data.reading import AmbiguousNumbers, parse_number, to_numbers

NAN = math.nan


def read(cells, name="v", separator="\t", **options):
    rows = [f'"{cell}"{separator}{row % 3}' for row, cell in enumerate(cells)]
    return read_table("\n".join([f"{name}{separator}y", *rows]).encode(), name="data.txt", **options)


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["1,5", "2", "-0,25"], [1.5, 2, -0.25]),
        (["0,435", "1,286"], [0.435, 1.286]),
        (["1,234", "1,140,002", "12"], [1234, 1140002, 12]),
        (["1.234", "1.140.002"], [1234, 1140002]),
        (["1.234,5", "2.000"], [1234.5, 2000]),
        (["1,234.5", "2,000"], [1234.5, 2000]),
        (["1.250", "12,5"], [1250, 12.5]),
        (["1234,567", "1,234"], [1234.567, 1.234]),
        (["85 300", "1\xa0200,5", "1'000"], [85300, 1200.5, 1000]),
        (["€ 10,14", "€ -3,50", "-€ 2", "€ 12,-", "5 €"], [10.14, -3.5, -2, 12, 5]),
        (["$1,200.50", "($300.00)", "8.20-"], [1200.5, -300, -8.2]),
        (["２．５", "－３", "4\0"], [2.5, -3, 4]),
        (["45%", "7,5 %"], [45, 7.5]),
        (["−3", "+4", "1e3", "2,5E-2", ",5"], [-3, 4, 1000, 0.025, 0.5]),
        (["1", "NA", "n/a", ".", "#DIV/0!", "#N/B", " ", "Missing", "NAN", "2"], [1, *[NAN] * 8, 2]),
    ],
)
def test_a_column_of_numbers_is_decided_as_a_whole(cells, values):
    data = read(cells)
    np.testing.assert_array_equal(data.frame["v"], values)
    assert "not a number" not in " ".join(data.notes)


def test_numbers_are_rounded_correctly():
    cells = ["-6.860120914", "0.1", "9007199254740993", "2.2250738585072011e-308", "1.00000000000000011102230246251566"]
    assert list(read(cells).frame["v"]) == [float(cell) for cell in cells]
    assert list(read([f"€ {cell.replace('.', ',')}" for cell in cells]).frame["v"]) == [float(cell) for cell in cells]


@pytest.mark.parametrize(("mark", "separator"), [(",", "\t"), (".", "\t"), (",", ","), (".", ";")])
def test_numbers_that_could_be_either_are_asked_about(mark, separator):
    cells = [f"1{mark}234", f"12{mark}500", "7"]
    with pytest.raises(AmbiguousNumbers) as caught:
        read(cells, separator=separator)
    assert (caught.value.columns, caught.value.example) == (("v",), cells[0])
    other = "." if mark == "," else ","
    assert list(read(cells, separator=separator, decimal=mark).frame["v"]) == [1.234, 12.5, 7]
    assert list(read(cells, separator=separator, decimal=other).frame["v"]) == [1234, 12500, 7]


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("v,y\n1.234,1\n2.500,2\n", [1.234, 2.5]),
        ("v;y\n1,234;1\n2,500;2\n", [1.234, 2.5]),
        ("v\ty\n1,234\t1,5\n2,500\t2\n", [1.234, 2.5]),
        ("v\ty\n1,234\t1.5\n2,500\t2\n", [1234, 2500]),
        ("v;y\n1.234;1,5\n2.500;2\n", [1234, 2500]),
    ],
)
@pytest.mark.parametrize("decimal", [None, ".", ","])
def test_the_rest_of_the_file_settles_what_it_can_whatever_the_answer(text, values, decimal):
    assert list(read_table(text.encode(), decimal=decimal).frame["v"]) == values


def test_a_quoted_comma_elsewhere_does_not_turn_decimal_points_into_thousands():
    with pytest.raises(AmbiguousNumbers):
        read_table(b'v,ticked\n1.234,"1,2"\n2.500,3\n')


def test_hundreds_beside_doubtful_commas_are_asked_about_even_with_semicolons():
    with pytest.raises(AmbiguousNumbers):
        read(["950", "1,250"], separator=";")


@pytest.mark.parametrize("word", ["absent", "inf", "1e999", "7-", "3-4", "1,2,3", "10²"])
def test_a_stray_word_is_missing_and_reported_with_its_row(word):
    data = read([*range(10), word, *range(10, 80)])
    assert data.variables["v"].kind == "number"
    assert list(data.frame.index[data.frame["v"].isna()]) == [11]
    assert f"“{word}” (row 11)" in " ".join(data.notes)


def test_percentages_among_fractions_are_pointed_out():
    assert "one scale" in " ".join(read(["45%", "0.3", "12%"]).notes)


@pytest.mark.parametrize(
    ("cells", "groups"),
    [
        (["None", "Low", "High", "None", "NA"], ["High", "Low", "None"]),
        (["NA", "NL", "DE", "NA", "NL"], ["DE", "NA", "NL"]),
        (["M", "F", "NA", "M", "F"], ["F", "M"]),
        (["voor", "na", "voor", "na"], ["na", "voor"]),
        (["+", "-", "+", "-"], ["+", "-"]),
        (["Male", "male ", "MALE", "Male", "Non binary", "Non  binary", "nonbinary"], ["Male", "Non binary"]),
        (["caf\xe9", "cafe\u0301", "bar", "bar"], ["bar", "café"]),
        (["0", "1", "2", "3 or more", "1", "3 or more", "0"], ["0", "1", "2", "3 or more"]),
        (["None", "10", "20"] * 3, ["10", "20", "None"]),
        (["1,2", "1", "1,2,3", "2", "1", "1,2,3"], ["1", "1,2", "1,2,3", "2"]),
        (["TRUE", "FALSE", "TRUE"], ["FALSE", "TRUE"]),
    ],
)
def test_groups_are_merged_only_where_they_are_the_same(cells, groups):
    assert list(read(cells).frame["v"].cat.categories) == groups


@pytest.mark.parametrize(
    ("name", "cells", "kind"),
    [
        *((name, range(1, 7), "number") for name in ("x", "year", "dose", "nr of children", "price index", "covid")),
        *((name, range(1, 7), "identifier") for name in ("id", "ID", "ppn", "Studentnummer", "participant_id", "nr")),
        ("party_id", [1, 2, 3, 1, 2, 3], "number"),
        ("index", [1.5, 2.25, 3], "number"),
        ("subject", ["maths", "art", "maths", "art"], "category"),
        ("name", ["Anna", "Bo", "Cas"], "identifier"),
        ("when", ["01-02-2024", "3/4/2024", "2024-05-06 10:00", "31 jan 2024", "10:15"], "date"),
        ("why", [f"I did not like the room at all, {i}" for i in range(5)], "text"),
        ("town", [f"town {i % 51}" for i in range(200)], "text"),
        ("town", [f"town {i % 50}" for i in range(200)], "category"),
        ("nothing", ["", "NA", ""], "empty"),
    ],
)
def test_only_what_measures_something_goes_on_the_shelf(name, cells, kind):
    variable = read(cells, name).variables[name]
    assert variable.kind == kind
    assert bool(variable.reason) != variable.usable


def test_a_numeric_identifier_can_still_be_fitted():
    assert fit(read(range(1, 7), "id").frame, "y", ["id"]).df_model == 1


@pytest.mark.parametrize(
    ("text", "value"),
    [("1,4", 1.4), (" 1.4 ", 1.4), ("1.234", 1.234), ("0,125", 0.125), ("1.234,5", 1234.5), ("−2", -2), ("abc", None)],
)
def test_a_typed_cell_is_read(text, value):
    assert parse_number(text) == value


def test_a_typed_cell_can_be_missing_or_ambiguous():
    assert all(math.isnan(parse_number(text)) for text in ("", " ", "NA", "#N/A"))
    assert parse_number("inf") is None
    with pytest.raises(RegressionError, match="1234"):
        parse_number("1,234")


@pytest.mark.parametrize("dtype", ["str", "category", object])
def test_text_and_groups_turn_into_numbers(dtype):
    series = pd.Series(["1,5", "1.250", None, "many"], index=[4, 5, 6, 7], dtype=dtype, name="v")
    pd.testing.assert_series_equal(to_numbers(series), pd.Series([1.5, 1250, NAN, NAN], series.index, name="v"))


def test_a_shared_unit_is_left_off_but_different_units_are_not():
    assert list(to_numbers(pd.Series(["172 cm", "180,5cm", "165"]))) == [172, 180.5, 165]
    assert to_numbers(pd.Series(["172 cm", "1.8 m"])).isna().all()


@pytest.mark.parametrize(
    ("values", "codes"),
    [
        ([*range(18, 60), 999], (999,)),
        ([*range(18, 60), -99, 998, 999], (-99, 998, 999)),
        ([1, 2, 3, 4, 5] * 3 + [9], (9,)),
        ([1, 2, 3, 4, 5] * 3 + [-1, 99], (-1, 99)),
        ([1, 2] * 5 + [99], (99,)),
        ([*range(1, 10)] * 2 + [99], (99,)),
        ([1200, 45000, 30000, -99], (-99,)),
        ([*range(18, 31), *range(18, 31), 77, 999], (999,)),
        ([*range(18, 31), *range(18, 31), 77], None),
        ([*range(40, 100)], None),
        ([*range(18, 92), 99], None),
        ([*range(1, 10)] * 2, None),
        ([-1, 0, 1] * 5, None),
        ([-1, 1] * 8, None),
        ([500, 999, 1500], None),
        ([2, 4, 5, 4, 5, 9], None),
        ([999, 999], None),
        ([NAN, NAN], None),
    ],
)
def test_codes_are_pointed_out_only_where_they_stand_apart(values, codes):
    assert Dataset.of(pd.DataFrame({"v": values}), "data").suspected_codes("v") == (codes or ())


def test_a_few_ranges_among_measurements_are_missing_and_are_the_first_thing_told():
    data = read(["7", "8", "6.5", "7-8", "6", "9", "7", "8", "7.5", "7-8", "6", "7"])
    assert data.variables["v"].kind == "number" and data.frame["v"].count() == 10
    assert "“7-8” (rows 4 and 10)" in data.notes[0]


def test_numbers_that_become_groups_are_pointed_out():
    data = read(["0", "1", "2", "3 or more"] * 3)
    assert data.notes[0] == "“v” is a category, because “3 or more” is not a number."


QUESTION = "How much do you agree with each of these statements?"


@pytest.mark.parametrize(
    "head",
    [
        f"Q1_1,Q1_2,Q2\n{QUESTION} - I sleep well,{QUESTION} - I eat well,How old are you?",
        f"{QUESTION} [I sleep well],{QUESTION} [I eat well],How old are you?",
    ],
    ids=["Qualtrics", "Google Forms"],
)
def test_the_items_of_a_grid_are_labelled_without_their_long_question(head):
    data = read_table(f"{head}\n1,2,20\n3,5,19\n4,4,23\n2,1,21".encode())
    assert [data.label(name) for name in data.names()] == ["I sleep well", "I eat well", "How old are you?"]
    assert QUESTION in data.notes[-1]
