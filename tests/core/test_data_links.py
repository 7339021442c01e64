"""Lecturers store links that carry data. If the frozen one changes, their course pages break."""

import base64
import json
import random
import zlib
from contextlib import suppress
from urllib.parse import parse_qs, urlencode

import numpy as np
import pandas as pd
import pytest

from regression_core import Dataset, Model, RegressionError, Work, load_example
from regression_core.data.changes import LeaveOut
from regression_core.record import OwnData, Record, View, packed_table
from regression_core.record.data_link import open_link, to_data_link
from regression_ui.state.workspace import Workspace
from tests.actions import any_action
from tests.oracle import ols

FROZEN = (
    "data=packed&change=%5B%22out%22%2C%5B2%5D%5D&y=grade&x=hours&x=group&squares=1&cells=1.eNo1TFEKgzAUu8rIdyjWrbr"
    "dYHd49ENXcQPR0drdyXN4MZ-FPUhCwksE-7Zvs3mlHyiCMXZhAAHOeZoozjg2bE3teGej5sHKWO8peC85Jn19nnpJaw6fIfx7ljWvvCm3JSmNM"
    "S75W8YFnWoPTStanijs9Q7mRyoj"
)


def own(data, *model, **more):
    return Work.open(Record(OwnData(data.name), model=Model(*model), **more), data)


def opened(link):
    return Work.open(*open_link(parse_qs(link if isinstance(link, str) else urlencode(link, doseq=True))))


def packed(content):
    return "1." + base64.urlsafe_b64encode(zlib.compress(content)).decode()


def test_a_link_of_format_1_opens_with_the_same_data_model_and_view():
    work = opened(FROZEN)
    assert (work.data.name, work.model, work.view.squares) == ("één.csv", Model("grade", ("hours", "group")), True)
    assert work.data.frame["grade"].tolist() == [5.5, 6, 7.25, 8, 6.5, 9, 0.1]
    assert work.data.frame["hours"].isna().tolist() == [False] * 6 + [True]
    assert (list(work.data.frame["group"].cat.categories), work.data.label("hours")) == (["a", "b"], "Hours studied")
    assert work.fit().ss_residual == pytest.approx(ols(work.data.frame.drop(2), "grade", ["hours", "group"]).ssr)


def test_terms_left_out_rows_and_every_digit_go_along():
    work = own(load_example("penguins"), "body_mass_g", ("flipper_length_mm", "sex")).changed(LeaveOut((3, 17)))
    work = work.with_term("centred", ["flipper_length_mm"])
    copy = opened(to_data_link(work))
    assert copy.model == work.model
    pd.testing.assert_frame_equal(copy.fit().cases, work.fit().cases)
    values = np.random.default_rng(1).normal(size=(40, 2)) * [1e-200, 1e18]
    data = Dataset.of(pd.DataFrame(values, columns=["a", "b"]), "far")
    pd.testing.assert_frame_equal(packed_table.unpack(packed_table.pack(data)).frame, data.frame, check_exact=True)


@pytest.mark.parametrize("seed", range(10))
def test_after_any_actions_a_link_gives_the_same_fit(seed):
    chance, workspace = random.Random(seed), Workspace.of(Dataset.of(load_example("exam").frame, "mine"))
    for _ in range(25):
        with suppress(RegressionError):
            any_action(chance, workspace)
        try:
            expected = workspace.work.fit()
        except RegressionError:
            continue
        fit = opened(to_data_link(workspace.work)).fit()
        assert (fit.n, fit.term_labels) == (expected.n, expected.term_labels)
        assert fit.estimates["b"] == pytest.approx(expected.estimates["b"])


def test_nothing_of_other_columns_or_of_the_notes_goes_along():
    frame = pd.DataFrame({"y": [1, 3, 2, 5], "x": [1, 2, 3, 4], "kept": [7, 8, 9, 9], "secret": [41, 42, 43, 987]})
    data = Dataset.of(frame, "a.csv")
    data = Dataset(data.frame, data.name, data.variables, notes=("A secret note",))
    work = own(data, "y", ("x",), view=View(axis="x:secret", previous=("secret",)))
    link = to_data_link(work.with_term("log", ["secret"]).with_model(work.model), ["kept"])
    content = (
        urlencode(link, doseq=True) + zlib.decompress(base64.urlsafe_b64decode(link["cells"][0][2:] + "==")).decode()
    )
    assert "secret" not in content.replace(link["cells"][0], "") and ",987" not in content
    assert list(opened(link).data.frame) == ["y", "x", "kept"]


def test_filtered_rows_and_the_column_that_filters_them_stay_behind():
    link = parse_qs('data=penguins&y=body_mass_g&x=species&change=["keep",["island"],["in"],[["Biscoe"]]]')
    work = Work.open(open_link(link)[0], load_example("penguins"))
    frame = opened(to_data_link(work)).data.frame
    assert (len(frame), list(frame)) == (168, ["species", "body_mass_g"])
    assert list(frame["species"].cat.categories) == ["Adelie", "Gentoo"]


def test_200_by_4_takes_about_2000_characters_and_a_large_table_is_refused():
    def link(rows):
        values = np.random.default_rng(2).normal(50, 10, (rows, 4)).round(1)
        return to_data_link(own(Dataset.of(pd.DataFrame(values, columns=list("abcd")), "t"), "a", tuple("bcd")))

    assert len(urlencode(link(200), doseq=True)) < 2_100
    for rows, limit in ((1_000, "6,000"), (20_000, "50,000 cells")):
        with pytest.raises(RegressionError, match=limit):
            link(rows)


def test_a_link_that_is_cut_anywhere_in_its_data_gets_a_sentence():
    for end in range(FROZEN.index("cells="), len(FROZEN)):
        with pytest.raises(RegressionError, match="cut short"):
            opened(FROZEN[:end])


@pytest.mark.parametrize(
    ("cells", "words"),
    [
        ("2.abc", "newer version"),
        ("1.é", "damaged"),
        (packed(b" " * 2_000_000 + b'["t",[["a","",null,[1]]]]'), "damaged"),
        (packed(json.dumps(["t", [["a", "", None, [0] * 60_000]]]).encode()), "50,000 cells"),
        (packed(b'["t",[]]'), "damaged"),
        (packed(b'["t",[["a","",null,[1,2]],["b","",null,[1]]]]'), "damaged"),
        (packed(b'["t",[["a","",null,[1]],["a","",null,[1]]]]'), "damaged"),
        (packed(b'["t",[["a","",["g"],[1]]]]'), "damaged"),
        (packed(b'["t",[["a","",["g","g"],[0]]]]'), "damaged"),
    ],
    ids=range(9),
)
def test_unpacking_is_bounded_and_checked(cells, words):
    with pytest.raises(RegressionError, match=words):
        open_link({"data": ["packed"], "cells": [cells]})
