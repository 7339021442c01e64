"""Weights repeat a file's rows. Nothing may mistake those copies for a pattern, or for proof that no row matters."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from statsmodels.stats.stattools import durbin_watson

from regression_core import Model, Work, open_saved, read_table
from regression_core.record import OwnData, Record
from regression_core.record.data_link import open_link, to_data_link
from regression_core.record.saved_file import saved_bytes
from regression_core.report import apa
from regression_core.report.syntax import python_syntax, r_syntax, spss_syntax
from regression_ui.sections.report.html_file import html_bytes
from tests import files
from tests.ui.test_checks_and_report_pages import open_tab, shown

MODEL = Model("y", ("x",))
_X, _NOISE = np.random.default_rng(5).normal(size=(2, 20))
FRAME = pd.DataFrame({"w": 5.0, "x": [*_X[:-1], 4], "y": [*(_X + _NOISE)[:-1], -3]})


def weighted(frame=FRAME):
    return Work.open(Record(OwnData("a"), (), MODEL), read_table(files.weighted_sav(frame, 1)))


def test_checks_gives_no_verdict_that_rests_on_copies(open_app):
    work = weighted()
    rows, copies = (smf.ols("y ~ x", frame).fit() for frame in (FRAME, work.data.frame))
    assert durbin_watson(copies.resid) < 0.6 < 1.5 < durbin_watson(rows.resid)
    assert copies.get_influence().cooks_distance[0].max() < 1 < rows.get_influence().cooks_distance[0].max()

    app = open_app("checks", work.data, MODEL)
    text = shown(open_tab(app, "checks", "Independence"))
    assert "N = 100 (weighted)" in text and "order of the rows says nothing" in text
    assert "Durbin" not in text and not app.get("plotly_chart")
    text = shown(open_tab(app, "checks", "Cases"))
    assert "copies stay in the model" in text and "No single case" not in text


@pytest.mark.parametrize("tab", ["Linearity", "Spread"])
def test_without_a_predictor_copies_are_not_plotted_in_row_order(open_app, tab):
    app = open_app("checks", weighted().data, Model("y"), {"checks_tab": tab})
    assert "order of the rows says nothing" in shown(app) and not app.get("plotly_chart")


def test_the_report_and_the_scripts_say_that_rows_are_repeated():
    work = weighted()
    report = html_bytes(work).decode()
    assert report.count("Durbin-Watson") == report.count("Durbin-Watson is not given") == 1
    assert "No single case" not in report and "had 100 cases" in report
    assert "were weighted" in "".join(apa.paragraph(work.fit(), work.data))
    assert "were weighted" in "".join(apa.table(work.fit(), work.data).note)
    for write in (python_syntax, r_syntax, spss_syntax):
        assert "do not weight it again" in write(work.fit(), work.data)


def test_weights_of_0_and_1_make_no_copies():
    frame = FRAME.assign(w=[0, *[1] * 19])
    expected = durbin_watson(smf.ols("y ~ x", frame[1:]).fit().resid)
    report = html_bytes(weighted(frame)).decode()
    assert f"{expected:.2f}" in report.partition("Durbin-Watson")[2][:100]


def test_a_link_and_a_saved_file_remember_the_weights():
    work = weighted()
    assert open_link(to_data_link(work))[1].is_weighted and open_saved(saved_bytes(work)).data.is_weighted
    assert not open_link(to_data_link(weighted(FRAME.assign(w=1))))[1].is_weighted
