"""Scales, differences, recoding, cutting and keeping cases, alone and with the other changes."""

import warnings
from dataclasses import replace
from itertools import product

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf

from regression_core import Dataset, Model, Recipe, RegressionError, Work, generate
from regression_core.data.changes import (
    AddRow,
    CutIntoGroups,
    Derive,
    EditCells,
    KeepCases,
    MakeScale,
    MissingCodes,
    Recode,
    RemovePrepared,
    Rename,
    SetKind,
    SetReference,
    Subtract,
    replay,
)
from regression_core.data.conditions import Condition
from regression_core.data.what_if import WhatIf
from regression_core.record import Record, fields
from regression_core.report.analysis import Analysis
from regression_core.results import wording
from tests.core.questionnaire import ITEMS, STEPS, STRESS, by_hand, prepared, raw


def test_a_prepared_model_has_the_numbers_of_statsmodels_and_counts_each_absent_case_once():
    work, kept = prepared(), by_hand()
    other = smf.ols("gain ~ band + faculty + stress + support", kept).fit()
    np.testing.assert_allclose(work.fit().estimates["b"], other.params)
    filtered = int((~((raw()["age"] >= 18) & (raw()["study"] != "Maths"))).sum())
    said = wording.cases_used(work.fit(), work.data)
    assert f"N = {other.nobs:.0f}, {filtered} filtered out; {len(kept) - other.nobs:.0f} left out for missing" in said
    assert filtered + len(work.data.left_out_rows) + len(kept) == 160


def test_a_sum_fills_a_missing_item_with_the_cases_own_mean():
    frame = prepared().changed(replace(STRESS, name="total", score="sum")).data.frame
    np.testing.assert_allclose(frame["total"], 4 * frame["stress"])
    assert (frame.dropna(subset=list(ITEMS))["total"] % 1 == 0).all()


def test_the_steps_travel_in_a_link():
    record = Record("exam", STEPS, Model("gain", moderator="support"))
    assert fields.from_link(fields.to_link(record)) == record


def test_a_scale_follows_later_missing_codes_edits_and_renames():
    early = prepared(Model("after", ("stress",)), (STRESS,))
    assert len(early.concerns) == 1 and "In q1, 99" in early.concerns[0]
    assert "is 6 in row 10, outside 1 to 5" in early.changed(EditCells((10,), ("q1",), ("6",))).concerns[0]
    work = early.changed(MissingCodes(("q1",), (99.0,)))
    pd.testing.assert_series_equal(work.data.frame["stress"], prepared().data.frame["stress"])
    for old, new in (("q2", "calm"), ("stress", "strain")):
        work = work.changed(Rename.of(work.data, old, new))
    work = work.changed(EditCells((1,) * 4, ("q1", "calm", "q3", "comment"), ("5", "1", "5", "3")))
    assert (work.data.frame.at[1, "strain"], work.model.predictors, work.concerns) == (4.5, ("strain",), [])


def test_a_condition_follows_edits_and_renames_and_decides_the_mean_for_centring():
    work = prepared().with_term("centred", ["stress"])
    assert work.data.frame.loc[by_hand().index, "stress (centred)"].mean() == pytest.approx(0, abs=1e-12)
    work, row = work.changed(Rename.of(work.data, "age", "years")), int(work.fit().rows[0])
    assert row not in work.changed(EditCells((row,), ("years",), ("17",))).fit().rows
    assert work.changed(AddRow()).data.n_filtered == work.data.n_filtered + 1
    assert work.changed(KeepCases.of([])).data.n_filtered == 0


def test_a_value_on_a_cut_point_goes_up_and_the_reference_group_can_change():
    work = prepared().changed(SetReference("age group", "25 or more"))
    frame = work.data.frame
    assert set(frame.loc[frame["age"] == 21, "age group"]) == {"21 to under 25"}
    assert frame["age group"].isna().equals(frame["age"].isna())
    assert work.fit().reference_group("age group") == "25 or more"


def test_groups_can_become_numbers():
    frame = prepared().changed(Recode("points", "study", ("Arts", "Law"), ("1,5", "2"), "number")).data.frame
    assert frame.groupby("study")["points"].mean().fillna(0).tolist() == [1.5, 2, 0, 0]


def test_a_case_can_be_dragged_along_a_scale_and_its_items_stay():
    work = prepared().with_term("standardised", ["stress"])
    row, items = int(work.fit().rows[0]), work.data.frame[list(ITEMS)]
    what_if = WhatIf(((row, "stress (z)", 0.0), (161, "gain", 7.0)), ((161, row),)).at_source(work.shown)
    frame = work.with_view(replace(work.view, what_if=what_if)).with_what_if_kept().changed(AddRow()).data.frame
    assert frame.at[row, "stress"] == pytest.approx(by_hand()["stress"].mean())
    assert frame.at[161, "gain"] == 7
    pd.testing.assert_frame_equal(frame.loc[:160, list(ITEMS)], items, check_index_type=False)


@pytest.mark.parametrize(
    "outcome, predictor, allowed",
    [
        ("stress", "q1", False),
        ("q2", "stress", False),
        ("age", "age group", False),
        ("after", "gain", False),
        ("gain", "before", True),
        ("stress", "gain", True),
    ],
)
def test_no_predictor_shares_a_source_with_the_outcome_but_a_gain_may_have_its_baseline(outcome, predictor, allowed):
    work = prepared(Model("support")).with_model(Model(outcome, (predictor,)))
    assert (work.model.predictors == (predictor,)) == allowed == (not work.notice)


def test_removing_a_variable_takes_its_terms_along_and_the_original_comes_back():
    work = prepared().with_term("interaction", ["stress", "support"])
    assert work.changed(RemovePrepared("stress")).model.predictors == ("age group", "faculty", "support")
    back = work.without_changes()
    assert back.data is work.original and back.model.predictors == ("support",) and back.fit().n == 160


def test_another_sample_is_prepared_in_the_same_way():
    steps = (MakeScale("both", ("x1", "x2"), (), 0, 0, "mean", 2), KeepCases.of([Condition("both", ">", 10.0)]))
    first, second = Recipe(40, (1.0, 2.0)), Recipe(60, (1.0, 2.0), seed=9)
    work = Work.open(Record(first, steps, Model("y", ("both",))), generate(first))
    frame = generate(second).frame
    assert work.with_recipe(second, generate(second)).fit().n == (frame["x1"] + frame["x2"] > 20).sum()
    single = Recipe(60, (1.0,))
    assert "no longer applies" in work.with_recipe(single, generate(single)).notice


@pytest.mark.parametrize(
    "change, said",
    [
        (STRESS, "called “stress” already"),
        (replace(STRESS, name=""), "A name needs"),
        (replace(STRESS, name="s", items=("q2",)), "2 to 100 different items"),
        (replace(STRESS, name="s", items=("q2", "q1", "study")), "is not a number"),
        (replace(STRESS, name="s", high=4), "outside 1 to 4"),
        (replace(STRESS, name="s", least=5), "between 1 and 4"),
        (Subtract("s", "age", "age"), "two different"),
        (Recode("s", "study", ("Law",), ("one",), "number"), "“one” is not a number"),
        (CutIntoGroups("s", "age", (100.0,)), "every case in one group"),
        (KeepCases.of([Condition("age", ">", 100.0)]), "would keep 0 cases"),
        (KeepCases(("age",), (">",), (("a",),)), "Say which values"),
        (SetKind("q1", "category"), "is used in “stress”"),
        (EditCells((1,), ("stress",), ("2",)), "computed from other variables"),
        (RemovePrepared("age"), "cannot be removed"),
    ],
)
def test_what_cannot_be_done_is_refused_in_a_sentence(change, said):
    with pytest.raises(RegressionError, match=said):
        prepared().changed(change)


def test_a_difference_or_mean_that_is_on_the_limit_on_paper_counts_as_on_it():
    tenths = pd.DataFrame(product(range(10, 101), repeat=2), columns=["pre", "post"])
    tenths["exam"] = 165 - tenths["pre"] - tenths["post"] + tenths.index % 3 - 1
    steps = (
        Subtract("gain", "post", "pre"),
        MakeScale("grade", ("pre", "post", "exam"), (), 1, 10, "mean", 3),
        CutIntoGroups("passed", "grade", (5.5,)),
        KeepCases(("gain",), (">=",), (1.0,)),
    )
    data = replay(Dataset.of(tenths / 10, "grades"), steps)
    np.testing.assert_array_equal(data.kept, tenths["post"] - tenths["pre"] >= 10)
    np.testing.assert_array_equal(data.frame["passed"] == "5.5 or more", tenths.sum(axis=1) >= 165)


def test_a_difference_keeps_every_real_digit():
    first = [3e-12, 1 / 3, 123456789012345.0, np.inf, np.nan]
    data = replay(Dataset.of(pd.DataFrame({"a": first, "b": 0.0}), ""), [Subtract("d", "a", "b")])
    np.testing.assert_array_equal(data.frame["d"], first)


def test_new_variables_in_wide_data_raise_no_warning():
    wide = Dataset.of(pd.DataFrame(np.eye(5, 150)).add_prefix("v"), "wide")
    with warnings.catch_warnings(action="error"):
        data = replay(wide, [Derive("centred", (name,)) for name in wide.frame])
        data = replay(data, [Subtract("d", "v0", "v1")])
        assert data.with_derived(wide.frame).shape == (5, 300)
    assert list(data.frame) == list(data.variables)


@pytest.mark.parametrize("kind", ["centred", "standardised"])
def test_the_moderator_stays_the_moderator_in_another_form(kind):
    work = prepared().with_term("interaction", ["stress", "support"])
    work = work.with_model(replace(work.model, moderator="stress")).with_term(kind, ["stress"])
    (slopes,) = Analysis.of(work.fit(), work.data, work.model).simple_slopes
    assert (slopes.focal, slopes.moderator) == ("support", "stress")
