import subprocess
import sys
from xml.etree import ElementTree

import numpy as np
import pandas as pd

from regression_core import Dataset, Model
from regression_core.exercises import KINDS, ExerciseSet
from regression_ui.figures.marks import dots, line, segments
from regression_ui.sections.practice.content import solution_html, task_html
from regression_ui.sections.report.html_file import html_bytes
from regression_ui.state.workspace import Workspace


def test_segments_are_one_trace_with_a_gap_after_each():
    mark = segments(([1, 2], 0), ([1, 2], [5, 6]), "red")
    np.testing.assert_array_equal(mark["x"], [1, 1, np.nan, 2, 2, np.nan])
    np.testing.assert_array_equal(mark["y"], [0, 5, np.nan, 0, 6, np.nan])


def test_a_small_group_has_the_dots_of_its_whole_crowd():
    crowd = np.arange(1000)
    assert dots([1], [1], n=1000)["marker"] == dots(crowd, crowd)["marker"]
    assert dots([1], [1])["marker"]["size"] > dots(crowd, crowd)["marker"]["size"]


def test_only_a_named_mark_is_in_the_legend():
    assert line([0, 1], [0, 1], name="True line")["showlegend"]
    assert not line([0, 1], [0, 1])["showlegend"]


def test_every_kind_of_exercise_is_well_formed_and_on_one_line():
    for exercise in ExerciseSet(KINDS, 1, len(KINDS)).all():
        for markup in (task_html(exercise), solution_html(exercise)):
            assert "\n" not in markup
            assert "practice-content" in ElementTree.fromstring(markup).get("class")


def test_a_name_stays_text_in_the_html_report():
    name = "<u>{{ 7 * 7 }}</u>"
    data = Dataset.of(pd.DataFrame({name: [1.0, 3, 2, 5, 4], "x": [1.0, 2, 3, 4, 6]}), "names")
    report = html_bytes(Workspace.of(data, Model(name, ("x",))).work).decode()
    assert name not in report
    assert "<h1>Regression of &lt;u&gt;{{ 7 * 7 }}&lt;/u&gt;</h1>" in report


def test_the_labs_tables_wait_for_neither_jinja_nor_the_charts():
    modules = {"jinja2", "regression_ui.figures.marks", "regression_ui.figures.charts"}
    script = f"import sys, regression_ui.sections.lab.details; print({modules} & set(sys.modules))"
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout == "set()\n"
