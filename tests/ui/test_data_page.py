import gc
import weakref
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from streamlit.runtime.uploaded_file_manager import DeletedFile

from regression_core import Dataset, Model, Recipe, load_example
from regression_core.data import changes
from regression_core.data.examples import EXAMPLES
from regression_core.record import Record, saved_bytes
from regression_core.simulation.scenarios import SCENARIOS
from regression_ui.sections.data import cells, intake, reading, state, upload, variables
from regression_ui.server import memory
from regression_ui.state.workspace import Workspace
from tests import files

PENGUINS = load_example("penguins")
AMBIGUOUS = b"income\tgrade\n1,234\t5\n2,345\t7\n4,100\t6\n3,750\t9\n"
WORKBOOK = files.xlsx_sheets(
    {"About": [["Made by us"]], "First": files.rows_of(files.GRADES), "Second": files.rows_of(files.GRADES.head(5))}
)


@pytest.fixture(autouse=True)
def roomy_server(monkeypatch):
    """Here the app shares its process with all the other tests."""
    monkeypatch.setattr(memory, "BUDGET", 2**50)


def workspace(app):
    return app.session_state["workspace"]


def run(app, tab=None):
    """AppTest does not send back which tab or panel is open, as a browser does."""
    app.session_state[state.TAB] = tab or app.session_state[state.TAB]
    app.session_state[reading.OPEN] = True
    app.run()
    assert not app.exception and not app.error
    return app


def labelled(widgets, label):
    (found,) = (widget for widget in widgets if widget.label.replace("\\", "").replace("\u2060", "").startswith(label))
    return found


def press(app, label):
    labelled(app.button, label).click()
    return run(app)


def send(app, name, content):
    app.file_uploader[0].set_value((name, content, "application/octet-stream"))
    return run(app)


def warnings(app):
    return " ".join(warning.value for warning in app.warning).replace("\\", "")


def html(app):
    return " ".join(element.proto.body for element in app.get("html"))


def is_kept(name):
    """Whether anything at all still holds this upload."""
    gc.collect()
    return any(type(thing) is intake.Upload and thing.file.name == name for thing in gc.get_objects())


def test_on_arrival_there_is_an_uploader_with_its_terms_and_every_example(open_app):
    app = open_app("data")
    assert len(app.file_uploader) == 1
    assert all(words in html(app) for words in ("in the US", "30 days", "25 MB", "200,000 rows", "CC0", "CC BY"))
    assert len([button for button in app.button if button.label == "Open"]) == len(EXAMPLES)


def test_a_file_is_read_once_and_leaves_the_uploader(open_app, monkeypatch):
    reads, read = [], intake.read_original
    monkeypatch.setattr(intake, "read_original", lambda *args: reads.append(1) or read(*args))
    app = run(run(send(open_app("data"), "grades.csv", files.csv())))
    assert len(reads) == 1 and not is_kept("grades.csv") and app.file_uploader[0].value is None
    assert workspace(app).model == Model("grade", ("hours",))
    assert app.session_state[state.TAB] == state.INSPECT


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        ("empty.csv", b"", ""),
        ("broken.xlsx", b"PK\x03\x04 no more", ""),
        ("words.csv", b"a,b\nx,y\nz,y\n", "numeric"),
        ("one.csv", b"hours,grade\n2,5\n", "one case"),
        ("analysis.R", b"x = c(1,2,3)\ny = c(2,5,4)\n", "script"),
        ("notes.txt", b"library(car)\nx <- c(1,2,3)\ny <- c(2,5,4)\n", "script"),
    ],
)
def test_a_failed_upload_says_why_and_leaves_the_data_and_model(open_app, name, content, words):
    app = send(open_app("data", PENGUINS), name, content)
    assert app.warning and words in warnings(app)
    assert (workspace(app).data, workspace(app).model) == (PENGUINS, PENGUINS.start)
    press(app, "Open in the Lab")
    assert not is_kept(name)


def test_a_full_server_refuses_politely(open_app, monkeypatch):
    monkeypatch.setattr(memory, "BUDGET", 0)
    app = send(open_app("data", PENGUINS), "many.csv", files.csv(pd.concat([files.GRADES] * 2_000)))
    assert "too little memory" in warnings(app) and workspace(app).data is PENGUINS


@pytest.mark.parametrize(
    ("answer", "first"), [("A decimal comma: between 1 and 2", 1.234), ("A thousands mark: 1234", 1234)]
)
def test_an_ambiguous_mark_is_asked_about_before_anything_changes(open_app, answer, first):
    app = send(open_app("data", PENGUINS), "pay.tsv", AMBIGUOUS)
    assert workspace(app).data is PENGUINS
    press(app, answer)
    assert workspace(app).data.frame.at[1, "income"] == first and not is_kept("pay.tsv")


def test_a_cancelled_question_lets_the_file_go(open_app):
    app = press(send(open_app("data", PENGUINS), "pay.tsv", AMBIGUOUS), "Cancel")
    assert workspace(app).data is PENGUINS and not is_kept("pay.tsv")


def test_another_sheet_can_be_chosen_at_any_time_and_undone(open_app):
    app = run(press(send(open_app("data"), "book.xlsx", WORKBOOK), "Add a row"))
    labelled(app.selectbox, "Sheet").set_value("Second")
    assert len(workspace(run(app)).work.original.frame) == 5
    assert len(workspace(press(app, "Undo")).data.frame) == 9


def test_a_note_is_undone_by_its_own_button_and_the_changes_stay(open_app):
    app = send(open_app("data"), "a.csv", b"town,x,y\nAll,100,57\nA,21,12\nB,24,11\nC,15,16\nD,40,18\n")
    workspace(app).change(changes.LeaveOut((1,)))
    data = workspace(press(run(app), "Keep as cases")).data
    assert list(data.frame["x"]) == [100, 21, 24, 15, 40] and data.left_out == {2}


def test_a_refused_file_can_be_mended_before_it_replaces_the_data(open_app):
    app = send(open_app("data", PENGUINS), "a.txt", b"who\tAn\tBo\nx\t1\t3\n")
    assert "one case" in warnings(app) and workspace(app).data is PENGUINS
    labelled(app.selectbox, "A variable is").set_value(True)
    assert list(workspace(run(app)).data.frame["x"]) == [1, 3] and not app.warning


def test_one_column_is_used_only_after_asking(open_app):
    app = send(open_app("data", PENGUINS), "a.csv", b"score\n2\n4\n9\n")
    assert workspace(app).data is PENGUINS
    assert workspace(press(app, "Use it anyway")).model == Model("score")


def test_the_grid_sorts_numbers_by_size_and_shows_an_added_row(open_app):
    app = open_app("data", Dataset.of(pd.DataFrame({"x": [20, 9.3, -4, 100] * 8, "y": range(32)}), "mine"))
    labelled(app.selectbox, "Sort by").set_value("x")
    assert list(run(app).dataframe[0].value["0"].unique()) == ["-4", "9.3", "20", "100"]
    assert list(press(app, "Add a row").dataframe[0].value["row"]) == list(range(24, 34))


def test_what_is_no_number_springs_back(open_app):
    app = open_app("data", workspace=Workspace(Record(Recipe())))
    labelled(app.text_input, "Noise").set_value("much")
    assert labelled(run(app).text_input, "Noise").value == "4" and "1,5" in app.toast[0].value.replace("\\", "")


def test_no_widget_holds_on_to_data_that_are_no_longer_in_use(open_app):
    app = press(open_app("data", Dataset.of(files.GRADES, "mine")), "Add a row")
    undone = weakref.ref(workspace(app).data)
    app.button("fix_0").click()
    press(run(app), "Done")
    run(press(app, "Undo"), state.EXAMPLES)
    gc.collect()
    assert undone() is None


def test_pasted_cells_with_decimal_commas_become_data(open_app):
    app = run(open_app("data"), state.TYPE)
    assert "empty" in warnings(press(app, "Use the pasted cells"))
    app.text_area[0].set_value("hours\tgrade\n1,4\t5\n3\t6,5\n4,25\t8\n")
    assert workspace(press(app, "Use the pasted cells")).data.frame["hours"].tolist() == [1.4, 3, 4.25]


def test_likely_missing_codes_go_with_one_click_and_come_back_with_one_undo(open_app):
    frame = pd.concat([files.GRADES] * 3, ignore_index=True)
    frame.loc[[2, 5], "hours"], frame.loc[3, "grade"] = 999, -99
    app = send(open_app("data"), "grades.csv", files.csv(frame))
    assert "999 in hours" in warnings(app)
    assert workspace(press(app, "Treat them as missing")).work.fit().n == 21 and not app.warning
    assert workspace(press(app, "Undo")).work.fit().n == 24
    assert "999 may mean" in workspace(app).work.concerns[0]
    assert workspace(press(app, "-99 in grade")).work.fit().n == 23


def test_own_data_that_were_replaced_can_be_had_back_with_their_changes_and_model(open_app):
    app = run(open_app("data", Dataset.of(files.GRADES, "mine"), Model("hours", ("grade",))), state.GENERATE)
    workspace(app).change(changes.LeaveOut((2,)))
    own = workspace(run(app)).record
    assert own.table_key  # a look at the generator replaces nothing
    assert workspace(press(app, "Draw a new sample")).record.source == Recipe(seed=2)
    assert workspace(press(app, "Undo")).record == own and workspace(app).work.fit().n == 7


def test_a_saved_analysis_opens_through_the_uploader(open_app):
    mine = Workspace.of(Dataset.of(files.GRADES, "mine"), Model("hours", ("grade",), interval="robust"))
    mine.change(changes.LeaveOut((2,)))
    app = send(open_app("data"), "any name.zip", saved_bytes(mine.work))
    assert workspace(app).record == mine.record and workspace(app).work.fit().f_ratio == mine.work.fit().f_ratio
    assert "damaged" in warnings(send(app, "cut.zip", saved_bytes(mine.work)[:300]))


def test_a_broken_link_opens_the_default(open_app):
    app = open_app("data", data="unicorns")
    assert workspace(app).record.source == "exam" and "unicorns" in open_app(data="unicorns").warning[0].value


def test_a_variable_is_retyped_given_a_reference_renamed_and_restored(open_app):
    app = open_app("data", PENGUINS, PENGUINS.start.with_predictors(["year"]))
    run(app, state.INSPECT).button("fix_7").click()
    labelled(run(app).segmented_control, "Use as").set_value("category")
    labelled(run(app).selectbox, "Reference group").set_value("2009")
    labelled(run(app).text_input, "Name").set_value("Season")
    assert [term.name for term in workspace(run(app)).work.fit().terms] == ["Season: 2007", "Season: 2008"]
    assert workspace(press(app, "Undo")).model.predictors == ("year",)
    assert workspace(press(app, "Back to the original")).data is PENGUINS


def test_a_refused_fix_is_explained_and_its_control_springs_back(open_app):
    app = run(open_app("data", PENGUINS), state.INSPECT)
    app.button("fix_0").click()
    labelled(run(app).segmented_control, "Use as").set_value("number")
    assert "not numbers" in warnings(run(app))
    assert labelled(app.segmented_control, "Use as").value == "category" and workspace(app).data is PENGUINS


def test_rows_are_left_out_by_number(open_app):
    app = run(open_app("data", PENGUINS), state.INSPECT)
    labelled(app.text_input, "Rows left out").set_value("1-3, 200")
    assert workspace(run(app)).work.fit().n == 338


@pytest.mark.parametrize("shape", [(100_000, 3), (12, 400)])
def test_large_data_are_drawn_a_page_at_a_time(open_app, shape):
    frame = pd.DataFrame(np.random.default_rng(1).normal(size=shape)).add_prefix("v")
    app = open_app("data", Dataset.of(frame, "large"))
    rows, columns = app.dataframe[0].value.shape
    assert rows <= cells.ROWS and columns <= cells.COLUMNS + 2
    assert html(app).count('class="data-variable"') <= variables.PER_PAGE
    assert press(app, "Add a row").dataframe[0].value["row"].iloc[-1] == shape[0] + 1


@pytest.mark.parametrize("key", SCENARIOS)
def test_a_scenario_takes_one_click_and_shows_the_truth(open_app, key):
    app = run(open_app("data"), state.GENERATE)
    app.pills[0].set_value(key)
    assert workspace(run(app)).record.source == SCENARIOS[key].recipe
    assert "Estimate" in html(app) and "Try:" in html(app) and not app.warning


def test_each_setting_changes_only_its_part_of_the_recipe_and_the_model_stays(open_app):
    record = Record(Recipe(), (changes.Derive("square", ("x1",)),), Model("y", ("x1", "x1²")))
    app = open_app("data", workspace=Workspace(record))
    for label, value in [("Cases", 80), ("Predictors", 3), ("True slope of X3", "-1,5"), ("Their", ".4"), ("Seed", 9)]:
        labelled(app.text_input, label).set_value(str(value))
        run(app)
    labelled(app.selectbox, "Groups").set_value(3)
    assert workspace(run(app)).record.source == Recipe(80, (2, 1, -1.5), 4, 9, correlation=0.4, groups=3, gap=5)
    assert workspace(app).model.predictors == ("x1", "x1²")


@pytest.mark.parametrize("typed", ["1,5", "10.5", "1.000", "2", "", "²"])
def test_a_whole_number_field_refuses_anything_else_in_a_sentence(open_app, typed):
    app = open_app("data", workspace=Workspace(Record(Recipe(n=40))))
    labelled(app.text_input, "Cases").set_value(typed)
    assert "Type a whole number from 3" in run(app).toast[0].value
    assert labelled(app.text_input, "Cases").value == "40" and workspace(app).record.source.n == 40


@pytest.mark.parametrize(
    ("content", "said", "first"),
    [(b"x,y\n1.234,1\n2.500,2\n7,4\n", "settles “x”", 1234), (b"x,y\n1.5,1\n2.25,2\n7,4\n", "changes no number", 1.5)],
)
def test_choosing_a_decimal_mark_shows_its_effect_or_why_it_has_none(open_app, content, said, first):
    app = send(open_app("data"), "a.csv", content)
    labelled(run(app).selectbox, "Decimal mark").set_value(",")
    assert said in " ".join(caption.value for caption in run(app).caption)
    assert workspace(app).data.frame.at[1, "x"] == first


def test_another_row_of_names_can_be_typed_after_an_empty_one(open_app):
    app = send(open_app("data"), "a.csv", b"x,y\n\na,b\n1,2\n3,5\n4,4\n")
    labelled(run(app).text_input, "Names are in row").set_value("2")
    assert "Row 2 is empty" in warnings(run(app))
    labelled(app.text_input, "Names are in row").set_value("1")
    assert list(workspace(run(app)).data.frame) == ["x", "y"]


def test_no_page_uses_the_number_box_that_drops_a_comma():
    sources = Path(state.__file__).parents[2].rglob("*.py")
    assert not [path.name for path in sources if "number_input(" in path.read_text(encoding="utf-8")]


def test_a_target_r_squared_sets_the_noise(open_app):
    app = open_app("data", workspace=Workspace(Record(Recipe())))
    labelled(app.text_input, "or a target").set_value("0,8")
    assert labelled(run(app).text_input, "Noise").value == "2" and workspace(app).record.source.noise == 2


def test_an_impossible_setting_is_explained_and_springs_back(open_app):
    app = open_app("data", workspace=Workspace(Record(Recipe(slopes=(1, 1, 1)))))
    labelled(app.text_input, "Their correlation").set_value("-0.8")
    assert "−0.49" in warnings(run(app)) and labelled(app.text_input, "Their correlation").value == "0"


@pytest.mark.parametrize(
    "recipe",
    [Recipe(3, (1,) * 8, groups=6), Recipe(noise=0), Recipe(slopes=(0,), noise=0), Recipe(slopes=(1e-200,), noise=0)],
)
def test_a_degenerate_recipe_keeps_its_settings_on_screen_and_shows_no_nan(open_app, recipe):
    app = open_app("data", workspace=Workspace(Record(recipe)))
    assert float(labelled(app.text_input, "Noise").value) == recipe.noise
    assert ">nan" not in html(app) and ">inf" not in html(app)


def test_a_file_that_is_reported_again_after_it_was_taken_is_ignored(monkeypatch):
    monkeypatch.setattr(upload.st, "session_state", session := {"upload_0": DeletedFile("id")})
    upload._take("upload_0")
    assert list(session) == ["upload_0"]
