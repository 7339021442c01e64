import random
from contextlib import suppress
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf

from regression_core import Dataset, RegressionError, Variable, load_example
from regression_core.data.changes import (
    AddRow,
    Derive,
    EditCells,
    LeaveOut,
    MissingCodes,
    MissingGroups,
    Rename,
    SetKind,
    SetReference,
    apply,
    replay,
)
from regression_core.record import Record, fields
from regression_ui.state.workspace import Workspace
from tests.actions import any_change

PENGUINS = load_example("penguins")


@pytest.fixture
def survey():
    frame = pd.DataFrame(
        {
            "y": [3, 5, 999, 4, 8, 7, 6, 9],
            "rating": [1, 2, 10, 1.234, 2, 10, np.nan, -99],
            "answer": ["Yes", "No", "Don't know", "Yes", "No", "Yes", None, "No"],
            "age": ["18", "19", "twenty", "18", "21", "22", "19", "23"],
        }
    )
    data = Dataset.of(frame, "survey")
    rating = Variable("Rating", "number", value_labels={1.0: "Low", 10.0: "High"})
    return replace(data, variables={**data.variables, "rating": rating})


def test_a_number_becomes_groups_in_numeric_order_under_their_labels(survey):
    groups = apply(survey, SetKind("rating", "category")).frame["rating"]
    assert list(groups.cat.categories) == ["-99", "Low", "1.234", "2", "High"]
    assert groups.isna().tolist() == survey.frame["rating"].isna().tolist()


def test_switching_there_and_back_gives_the_same_numbers_and_labels(survey):
    back = replay(survey, [SetKind("rating", "category"), SetReference("rating", "High"), SetKind("rating", "number")])
    pd.testing.assert_frame_equal(back.frame, survey.frame)
    assert back.variables == survey.variables


def test_two_codes_with_one_label_stay_two_groups(survey):
    rating = Variable("Rating", "number", value_labels={1.0: "Other", 2.0: "Other"})
    data = apply(replace(survey, variables={**survey.variables, "rating": rating}), SetKind("rating", "category"))
    assert data.frame["rating"].tolist()[:2] == ["Other (1)", "Other (2)"]


def test_a_word_that_is_lost_on_the_way_to_numbers_is_reported_with_its_row(survey):
    data = apply(survey, SetKind("age", "number"))
    np.testing.assert_array_equal(data.frame["age"], [18, 19, np.nan, 18, 21, 22, 19, 23])
    assert "“twenty”" in data.notes[0] and "row 3" in data.notes[0]


def test_a_year_as_a_category_with_another_reference_fits_as_in_statsmodels():
    data = replay(PENGUINS, [SetKind("year", "category"), SetReference("year", "2009")])
    expected = smf.ols("body_mass_g ~ C(year, Treatment(2009))", PENGUINS.frame).fit()
    np.testing.assert_allclose(data.fit("body_mass_g", ["year"]).estimates["b"], expected.params)


def test_a_new_category_loses_its_square_but_keeps_its_interaction():
    terms = [
        Derive("square", ("year",)),
        Derive("interaction", ("year²", "sex")),
        Derive("interaction", ("year", "sex")),
    ]
    data = replay(PENGUINS, [*terms, SetKind("year", "category")])
    assert list(data.variables) == [*PENGUINS.variables, "year × sex"]
    assert list(data.frame.columns) == list(PENGUINS.frame.columns)
    assert data.fit("body_mass_g", ["year", "sex", "year × sex"]).df_model == 5


def test_missing_codes_are_missing_also_in_what_is_computed_from_them(survey):
    data = replay(survey, [Derive("centred", ("y",)), MissingCodes.of({"y": [999], "rating": [-99]})])
    assert data.frame.index[data.frame["rating"].isna()].tolist() == [7, 8]
    np.testing.assert_array_equal(data.frame["y (centred)"], [-3, -1, np.nan, -2, 2, 1, 0, 3])


def test_a_group_that_means_missing_is_no_longer_a_group(survey):
    answers = apply(survey, MissingGroups("answer", ("Don't know",))).frame["answer"]
    assert list(answers.cat.categories) == ["No", "Yes"] and pd.isna(answers[3])


def test_a_new_name_reaches_the_model_the_computed_variables_and_the_case_names():
    workspace = Workspace.of(load_example("crime"))
    for change in (Derive("log", ("poverty",)), Derive("interaction", ("ln(poverty)", "urban")), LeaveOut((9,))):
        workspace.change(change)
    workspace.set_predictors(["ln(poverty)", "urban", "ln(poverty) × urban"])
    before = workspace.work.fit().r_squared
    for old, new in (("poverty", " poor  people "), ("state", "Name")):
        workspace.change(Rename.of(workspace.data, old, new))

    data = workspace.data
    assert workspace.model.predictors == ("ln(poor people)", "urban", "ln(poor people) × urban")
    assert data.label("ln(poor people) × urban") == "ln(poor people) × Living in cities (%)"
    assert (tuple(data.start), data.case_names, data.left_out) == (("murder", ("poor people",)), "Name", {9})
    assert workspace.work.fit().r_squared == before


def test_typed_cells_take_a_decimal_comma_and_join_the_group_that_exists(survey):
    edits = {(1, "y"): "1,4", (2, "y"): " ", (7, "answer"): " yes", (3, "answer"): "Maybe", (4, "answer"): "maybe"}
    data = apply(survey, EditCells.of(survey, edits))
    np.testing.assert_array_equal(data.frame["y"][:3], [1.4, np.nan, 999])
    assert data.frame["answer"][[3, 4, 7]].tolist() == ["Maybe", "Maybe", "Yes"]
    assert list(data.frame["answer"].cat.categories) == ["No", "Yes", "Maybe"]
    assert EditCells.of(data, edits) is None


def test_an_added_row_can_be_filled_in_and_then_counts():
    crime = load_example("crime")
    data = apply(crime, AddRow())
    assert data.frame.dtypes.equals(crime.frame.dtypes) and data.fit(*data.start).n == 51
    typed = EditCells((52, 52, 52), ("state", "murder", "poverty"), ("Atlantis", "3", "12"))
    data = apply(data, typed)
    assert data.frame.at[52, "state"] == "Atlantis" and data.fit(*data.start).n == 52
    assert not fields.is_shareable(Record("crime", (AddRow(), typed)))


def test_rows_to_leave_out_are_typed_as_numbers_and_ranges():
    change = LeaveOut.typed("12; 9 - 7, 3 8-10", PENGUINS)
    assert change.rows == (3, 7, 8, 9, 10, 12) and change.as_typed() == "3, 7-10, 12"


@pytest.mark.parametrize(
    ("typed", "words"), [("three", "not a row number"), ("1-999999999", "no row"), ("0", "no row")]
)
def test_rows_that_do_not_exist_cannot_be_left_out(typed, words):
    with pytest.raises(RegressionError, match=words):
        LeaveOut.typed(typed, PENGUINS)


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (SetKind("weight", "number"), "no variable"),
        (SetKind("year", "number"), "already"),
        (SetKind("species", "number"), "words such as “Adelie”"),
        (SetKind("body_mass_g", "category"), "94 different values"),
        (SetKind("year²", "category"), "computed"),
        (SetReference("species", "Emperor"), "no group"),
        (SetReference("year", "2007"), "not a category"),
        (MissingCodes(("year",), (999.0,)), "No case has the value 999"),
        (MissingCodes(("year",), (float("nan"),)), "No case"),
        (MissingCodes(("year", "year"), (2007.0,)), "at least one code"),
        (MissingCodes(("sex",), (1.0,)), "not a number"),
        (MissingGroups("sex", ()), "at least one group"),
        (MissingGroups("sex", ("male", "female")), "no values"),
        (Rename((), ()), "does not fit"),
        (Rename(("year",), ("when",)), "does not fit"),
        (Rename(("sex",), ("island",)), "Another variable"),
        (Rename(("sex",), ("Island",)), "Another variable"),
        (Rename(("sex",), (" ",)), "A name needs"),
        (Rename(("sex",), ("\ud800",)), "A name needs"),
        (EditCells((1,), ("year",), ("soon",)), "row 1 cannot be “soon”"),
        (EditCells((1,), ("year",), ("1e999",)), "cannot be"),
        (EditCells((345,), ("year",), ("1",)), "no row 345"),
    ],
    ids=ascii,
)
def test_a_change_that_cannot_be_made_says_why(change, words):
    with pytest.raises(RegressionError, match=words):
        replay(PENGUINS, [Derive("square", ("year",)), change])


def test_the_only_number_cannot_become_a_category(survey):
    with pytest.raises(RegressionError, match="only number"):
        replay(survey, [SetKind("y", "category"), SetKind("rating", "category")])


def test_the_codes_in_links_never_change():
    stored = [
        '["kind","year","category"]',
        '["ref","year","2009"]',
        '["nogroup","island",["Dream"]]',
        '["missing",["body_mass_g"],[3750.0]]',
        '["rename",["year"],["Season"]]',
        '["row"]',
        '["out",[2,3]]',
    ]
    workspace = Workspace(fields.from_link({"data": ["penguins"], "change": stored, "x": ["Season", "island"]}))
    kept = PENGUINS.frame.drop([2, 3]).query("island != 'Dream' and body_mass_g != 3750").astype({"island": "str"})
    expected = smf.ols("body_mass_g ~ C(year, Treatment(2009)) + island", kept).fit()
    np.testing.assert_allclose(workspace.work.fit().estimates["b"], expected.params)
    assert fields.to_link(workspace.record)["change"] == stored


@pytest.mark.parametrize("seed", range(8))
def test_any_run_of_changes_keeps_the_data_whole_and_survives_a_link_and_an_undo(seed):
    chance, exam = random.Random(seed), load_example("exam")
    untouched, workspace = exam.frame.copy(), Workspace()
    while len(workspace.record.changes) < 20:
        before = workspace.data
        with suppress(RegressionError):
            workspace.change(any_change(chance, before))
    data = workspace.data

    assert list(data.frame.columns) == [name for name, v in data.variables.items() if v.kind != "interaction"]
    assert all(data.frame[name].dtype == np.float64 for name in data.names("number"))
    assert all(data.frame[name].dtype == "category" for name in data.names("category"))
    assert all(data.roots(name) <= set(data.frame.columns) for name in data.variables)
    assert all(change.describe() for change in workspace.record.changes)
    pd.testing.assert_frame_equal(Workspace(fields.from_link(fields.to_link(workspace.record))).data.frame, data.frame)
    workspace.undo()
    pd.testing.assert_frame_equal(workspace.data.frame, before.frame)
    pd.testing.assert_frame_equal(exam.frame, untouched)
