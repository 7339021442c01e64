"""Files in the shapes that people and programs really write, and the choices that overrule the reader."""

import io
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from regression_core import Model, RegressionError, open_saved, read_table
from regression_core.data.changes import AddRow, EditCells, LeaveOut, MissingCodes, Rename, SetKind, apply
from regression_core.data.original import Choices
from regression_core.data.reading import Question, read_original
from regression_core.data.reading.preview import preview
from regression_core.data.suggestion import suggest_model
from regression_core.record import saved_bytes
from regression_core.record.data_link import open_link, to_data_link
from regression_core.record.saved_file import open_table, table_bytes
from regression_ui.state.workspace import Workspace
from tests import files

X, Y = [12, 30, 17, 41, 25, 58], [7, 19, 8, 22, 16, 35]
ROWS = [f"{name},{x},{y}" for name, x, y in zip("ABCDEF", X, Y, strict=True)]


def read(*lines, name="data.csv", **choices):
    return read_table("\n".join(lines).encode(), name=name, **choices)


def again(data, choices):
    return read_original(replace(data.file, choices=data.file.choices.plus(choices)))


def column(*cells, name="v", **choices):
    return read(f"{name}\ty", *(f"{cell}\t{row % 3}.5" for row, cell in enumerate(cells)), name="a.txt", **choices)


@pytest.mark.parametrize(
    "rows",
    [
        ["Netherlands,183,107", *ROWS],
        [*ROWS[:3], "All,183,107", *ROWS[3:]],
        [*ROWS, ",183,107"],
        [*ROWS, "Everybody,183,"],
        [*ROWS, "Total,190,110"],
        ["Average,30.5,17.83", *ROWS],
        [*ROWS, "Average,30,18"],
        [*ROWS, "G,30.5,17.833333"],
        [*ROWS, "M,30.5,17.8", "SD,16.9,10.3"],
        [*ROWS, "", ",30.5,17.83", ",16.86,10.30"],
        [*ROWS, "", "N,6,6", "Min,12,7", "Max,58,35", "Skewness,0.8,0.8"],
        [*ROWS, "Mittelwert,30.5,17.83", "Streuung,16.86,10.3", "Source: our own"],
        [*ROWS[:3], "North,59,34", *ROWS[3:], "South,124,73"],
        ["Country,183,107", "North,59,34", *ROWS[:3], "South,124,73", *ROWS[3:]],
        [ROWS[0], "Subtotal,12,7", *ROWS[1:], "Subtotal,171,100", "Grand total,183,107"],
    ],
    ids=lambda rows: " ".join(row for row in rows if row not in ROWS),
)
def test_a_row_that_sums_up_others_is_skipped_and_can_be_had_back(rows):
    data = read("town,x,y", *rows)
    assert (list(data.frame["x"]), list(data.frame["y"])) == (X, Y)
    (undo,) = (note.undo for note in data.file.notes if "total or summary" in note.text)
    assert len(again(data, undo.choices).frame) > len(X)


@pytest.mark.parametrize(
    "last", ["Average,44,13", "Max,58,35", "Sum,20,9", "#7 Foxes,20,9", "* Star FC,20,9", "G,31,18"]
)
def test_a_case_is_kept_whatever_it_is_called(last):
    assert len(read("town,x,y", *ROWS, last).frame) == 7


@pytest.mark.parametrize("gap", [[], [""]])
def test_a_last_case_that_lies_at_the_mean_is_no_part_of_the_summaries(gap):
    scores = [8, 22, 42, 30, 14, 17, 35, 30, 36, 32, 46, 16, 35, 16, 27]
    data = read("name,x", *(f"{chr(65 + at)},{x}" for at, x in enumerate(scores)), *gap, "Mean,27.07", "SD,11.13")
    assert list(data.frame["x"]) == scores


def test_a_mean_without_a_name_may_equal_a_case():
    data = read("town,x", "A,2", "B,14", "C,11", "D,5", "E,23", ",11", ",8.216")
    assert list(data.frame["x"]) == [2, 14, 11, 5, 23]


@pytest.mark.parametrize("seed", range(3))
def test_last_answers_without_a_name_or_after_a_gap_are_cases(seed):
    rng = np.random.default_rng(seed)
    for last in ([",{}"], [",{}"] * 2, [",{}"] * 4, ["", "a,{}", "b,{}", "", "a,{}"]) * 10:
        lines = [line.format(rng.integers(1, 6)) for line in ["a,{}", "b,{}"] * 15 + last]
        assert len(read("group,x", *lines).frame) == len(list(filter(None, lines)))


def test_a_total_may_stand_beside_a_year_and_a_ratio():
    data = read("town,x,y,year,z", "All,183,20,2020,1", *(f"{row},2020,{n}" for n, row in enumerate(ROWS)))
    assert list(data.frame["x"]) == X


def test_a_row_that_may_be_a_mean_is_kept_and_pointed_out():
    data = read("town,x,y", *ROWS, "G,30.5,17.8")
    assert len(data.frame) == 7 and data.file.notes[0].undo.choices.skip_rows == (8,)


@pytest.mark.parametrize("seed", range(4))
def test_small_counts_that_add_up_by_chance_are_cases(seed):
    rng = np.random.default_rng(seed)
    for _ in range(40):
        frame = pd.DataFrame(rng.integers(0, rng.choice([3, 8, 30]), (rng.integers(4, 14), 2)), columns=["x", "y"])
        assert len(read_table(files.csv(frame)).frame) == len(frame)


@pytest.mark.parametrize(
    ("head", "names"),
    [
        (["town,2010,2020"], ["2010", "2020"]),
        (["Source,Our bank,", "", "Updated,2025-01-02,", "", "town,1999,2004"], ["1999", "2004"]),
        (["Shops by town", "Topic,Shops,Shops", "Period,2018,2021*", "Town,number,number"], ["2018", "2021*"]),
        (["# x = wind, in knots", "# y = rain", "#", "# town,x,y", "#"], ["x", "y"]),
        (["TEXT,NUMBER,NUMBER", "0,0,0", "town,x,y"], ["x", "y"]),
        (["town,Rate us,", ",x,y"], ["x", "y"]),
    ],
)
def test_the_names_are_found_among_the_rows_above_the_cases(head, names):
    data = read(*head, *ROWS)
    assert data.frame[names].to_dict("list") == dict(zip(names, (X, Y), strict=True))


@pytest.mark.parametrize(
    "title", [["Table 1,Shops"], ["Shops", "Source:,Our bank"], ["Author,J. Smit", "Date,2024-03-01"]]
)
def test_a_title_as_wide_as_the_table_is_no_row_of_names(title):
    data = read(*title, "x,y", *(f"{x},{y}" for x, y in zip(X, Y, strict=True)))
    assert data.frame.to_dict("list") == {"x": X, "y": Y}


def test_rows_that_could_be_one_long_number_are_split_as_the_names_under_a_title_are():
    data = read("Shops", "x,y", *(f"{x},{100 + y}" for x, y in zip(X * 3, Y * 3, strict=True)))
    assert list(data.frame["x"]) == X * 3


def test_years_are_names_even_above_values_that_look_like_years():
    assert read("town,2019,2020,2021", "A,1950,2044,1990", "B,2001,1980,2003", "C,1999,2010,1902").names()[0] == "2019"


def test_a_survey_grid_takes_its_items_and_other_questions_keep_their_own_name():
    head = ["Id,Hours,Rate,,,", ",Response,Room,Food,Staff,Price"]
    data = read(*head, "71,4,1,2,3,5", "72,6,2,2,4,1", "73,5,5,1,1,2")
    assert list(data.frame) == ["Id", "Hours", "Room", "Food", "Staff", "Price"]


def test_repeated_names_take_the_group_that_stands_above_them():
    data = read(",Before,,After,", "town,x,y,x,y", "A,1,2,3,5", "B,4,2,8,1", "C,3,3,1,9")
    assert list(data.frame) == ["town", "Before x", "Before y", "After x", "After y"]


def test_previews_of_a_survey_are_no_cases():
    head = ["StartDate,Status,DistributionChannel,Q1", "Start Date,Response Type,Distribution Channel,How do you feel?"]
    rows = ["2024-01-01,Survey Preview,preview,1", *(f"2024-01-02,IP Address,anonymous,{y}" for y in Y)]
    assert list(read(*head, *rows).frame["Q1"]) == Y


def test_r_writes_row_names_without_a_name_above_them():
    assert list(read('"a","b"', '"1",3,8', '"2",1,4', '"3",6,6').frame["b"]) == [8, 4, 6]


def test_a_blank_in_aligned_columns_stays_in_its_column():
    frame = read(
        " age  wage  kids", "  31  2400     2", "      1900     0", "  45           3", "  52  3100     1"
    ).frame
    np.testing.assert_array_equal(frame, [[31, 2400, 2], [np.nan, 1900, 0], [45, np.nan, 3], [52, 3100, 1]])


@pytest.mark.parametrize(
    "lines",
    [
        ["x\t12\t30\t17\t41\t25\t58", "y\t7\t19\t8\t22\t16\t35"],
        ["g\ta\tb\ta\tb\ta\tb", "x\t12\t30\t17\t41\t25\t58", "y\t7\t19\t8\t22\t16\t35"],
        ["name\tAn\tBo\tCy\tDi\tEd\tFe", "x\t12\t30\t17\t41\t25\t58", "y\t7\t19\t8\t22\t16\t35"],
    ],
)
def test_a_table_on_its_side_is_turned(lines):
    data = read(*lines, name="Pasted cells")
    assert data.frame[["x", "y"]].to_dict("list") == {"x": X, "y": Y}


@pytest.mark.parametrize("names", ["who,1,2,3,4,5,6,7,8", "who,a,b,c,d,e,f,g,h"])
def test_a_few_cases_with_many_items_are_not_turned(names):
    assert read(names, *(f"{name},3,1,4,1,5,{n},2,6" for n, name in enumerate("ABCD"))).frame.shape == (4, 9)


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["1 = never", "2", "4", "5 = always"], [1, 2, 4, 5]),
        (["Disagree (1)", "2", "3", "Agree (5)"], [1, 2, 3, 5]),
        (["0 Not at all", "4", "10 Completely", "0 Not at all"], [0, 4, 10, 0]),
        (["1. Never", "2. Sometimes", "3. Often", "1. Never"], [1, 2, 3, 1]),
        (["4.1 p", "3.9", "12.5 be", "5", ": c"], [4.1, 3.9, 12.5, 5, np.nan]),
        (["2020", "2021*", "2022**"], [2020, 2021, 2022]),
        (["14.00 / 20", "9.50 / 20", "14.00 / 20"], [14, 9.5, 14]),
        (["3/5", "4/5", "1/5"], [3, 4, 1]),
        (["19", "21 jaar", "20", "1 200"], [19, 21, 20, 1200]),
        (["170", "181", "1.65 m", "168"], [170, 181, np.nan, 168]),
        (["1", "2", "1/2", "3"], [1, 2, np.nan, 3]),
    ],
)
def test_a_number_keeps_its_value_beside_a_label_a_flag_or_a_maximum(cells, values):
    np.testing.assert_array_equal(column(*cells).frame["v"], values)


@pytest.mark.parametrize(
    "cells",
    [
        ["control", "5", "15", "45", "135"] * 3,
        ["sham", "0.5", "1", "2", "4", "8"] * 2,
        ["BB", "Bb", "bb", "Bb"],
        ["AaBb", "aabb", "AABB", "wild", "wild"],
        ["1,4", "2", "2,3", "4", "1,2", "2"],
        ["1 - North", "2 - East", "3 - South", "1 - North"],
        ["1, 4", "2", "3", "1", "5", "4", "1"],
        ["1a", "1b", "2a", "1a"],
    ],
)
def test_each_of_these_is_a_group_of_its_own(cells):
    assert list(column(*cells).frame["v"].cat.categories.sort_values()) == sorted(set(cells))


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        (["rent,n", "1.150,2", "875,1", "1.400,3"], "whole number 1150"),
        (["rent;n", "1,150;2,5", "875;1", "1,400;3"], "whole number 1150"),
        (["apps\tn", "1,3\t2", "2\t1", "2,4\t3", "4\t5"], "ticked boxes"),
    ],
)
def test_what_is_truly_ambiguous_is_asked_and_each_answer_is_read(lines, words):
    with pytest.raises(Question, match=words) as asked:
        read(*lines)
    firsts = {read(*lines, **vars(answer.choices)).frame.iat[0, 0] for answer in asked.value.answers}
    assert firsts in ({1.15, 1150}, {1.3, "1,3"})


def test_a_pound_sign_is_no_cyrillic_letter_and_another_alphabet_can_be_chosen():
    assert list(read_table("fee,n\n£40,1\n£55,2\n£70,4\n".encode("cp1252")).frame["fee"]) == [40, 55, 70]
    assert read_table("вес,n\n4,1\n5,2\n".encode("cp1251"), encoding="cp1251").names()[0] == "вес"


@pytest.mark.parametrize(
    ("name", "cells", "kind"),
    [
        ("response", [412, 388, 530, 471], "number"),
        ("Index", [104, 99, 117, 100], "number"),
        ("NO", [12, 40, 7, 25], "number"),
        ("No", [1, 2, 3, 4], "identifier"),
        ("student", [2840117, 2839004, 2851230], "identifier"),
        ("subject", [n // 2 for n in range(600, 640)], "identifier"),
    ],
)
def test_a_name_alone_makes_no_identifier(name, cells, kind):
    assert column(*cells, name=name).variables[name].kind == kind


@pytest.mark.parametrize("order", [["t", "a", "b"], ["a", "b", "t"]])
def test_a_counter_does_not_start_the_model(order):
    frame = pd.DataFrame({"t": range(1, 7), "a": X, "b": Y})[order]
    assert suggest_model(read_table(files.csv(frame))) == Model("b", ("a",))


@pytest.mark.parametrize(
    "cell", ["1" + " " * 100_000 + "x", "1" * 100_000 + "x", "a [" * 40_000, "a" + "\u0301\u0323" * 60_000], ids=len
)
def test_a_long_odd_cell_is_read_like_any_other(cell):
    assert len(read(f'"{cell}",y', "1,2", f'"{cell}",3', "4,5", "6,9").frame) == 4


def test_every_choice_is_an_argument():
    lines = ["a:b", "x:y", "1:2.500", "2:3.100", "4:1.250", "9:7.000"]
    data = read(*lines, separator=":", names_row=2, skip_rows=[4], decimals={"y": ","})
    assert data.frame.to_dict("list") == {"x": [1, 4, 9], "y": [2500, 1250, 7000]}
    assert len(read("x,y", "1,2", "3,5", names_row=0).frame) == 3
    for choices in ({"decimal": ";"}, {"separator": "::"}, {"names_row": 40}):
        with pytest.raises(RegressionError):
            read(*lines, **choices)


MESSY = [
    "Study",
    "g;x;y;p",
    "Ja;1,5;2.500;4,5%",
    "ja;2;3.100;9%",
    "Nee;weg;1.250;1%",
    "Ja;4*;7.000;3%",
    "Nee;6;1.900;8%",
    "Bron: wij",
]


def test_each_notes_undo_changes_the_data_and_ends_that_note():
    data = read(*MESSY, decimal=",")
    assert len(data.notes) == 8
    for note in data.file.notes:
        undone = again(data, note.undo.choices)
        assert note.text not in undone.notes and not undone.frame.equals(data.frame)


def test_two_last_cases_called_min_and_max_stay_and_are_pointed_out():
    data = read("name,x,y", *ROWS, "Min,22,18", "Max,27,30")
    assert len(data.frame) == 8 and data.file.notes[0].undo.choices.skip_rows == (8, 9)


def test_a_count_by_any_name_may_open_the_summaries_below_numbered_cases():
    cases = [f"{at},{x},{y}" for at, (x, y) in enumerate(zip(X, Y, strict=True), 1)]
    assert list(read("id,x,y", *cases, "Valid N,6,6", "Mean,30.50,17.83", "SD,16.86,10.26").frame["x"]) == X


@pytest.mark.parametrize("codes", [("15A", "15A"), ("7a", "7b"), ("c168", "c118")])
def test_numbers_with_a_letter_are_codes_and_stay_as_written(codes):
    cells = [*map(str, range(1, 31)), *codes] * 2
    assert list(column(*cells).frame["v"]) == cells


def test_the_end_of_file_mark_of_dos_is_no_part_of_the_last_number():
    assert list(read("x,y", *["1,2.5"] * 40, "3,6.2\x1a").frame["y"]) == [2.5] * 40 + [6.2]


def test_a_doubtful_group_can_be_made_missing():
    regions = column("NA", "EU", "NA", "AS", "EU")
    labels = {"v": {1: "mbo", 2: "hbo", 3: "wo", 99: "no answer"}}
    schools = read_table(files.sav(pd.DataFrame({"v": [99.0, 1, 99, 2, 3, 1]}), variable_value_labels=labels))
    for data, groups in ((regions, ["AS", "EU"]), (schools, ["mbo", "hbo", "wo"])):
        undone = again(data, data.file.notes[0].undo.choices)
        assert list(undone.frame["v"].cat.categories) == groups and data.notes[0] not in undone.notes
        assert list(undone.frame.index[undone.frame["v"].isna()]) == [1, 3]


def test_columns_without_a_name_of_their_own_can_be_left_out():
    data = read("x,,y,x", "1,7,2,9", "3,4,5,1", "4,1,9,3")
    undone = again(data, data.file.notes[0].undo.choices)
    assert undone.frame.to_dict("list") == {"x": [1, 3, 4], "y": [2, 5, 9]} and not undone.notes


def test_the_note_on_the_sheet_leads_to_the_next_without_the_choices_for_this_one():
    sheets = {"One": files.rows_of(files.GRADES), "Two": [["x", "y"], *zip(X, Y, strict=True)]}
    data = read_table(files.xlsx_sheets(sheets), skip_rows=[3])
    assert list(again(data, data.file.notes[0].undo.choices).frame["x"]) == X


def test_a_data_link_carries_nothing_of_the_file_but_the_models_columns():
    data = read("Secret title", "town,x,y", *ROWS, "Source: secret")
    _, shared = open_link(to_data_link(Workspace.of(data, Model("y", ("x",))).work))
    assert (shared.file, shared.notes, set(shared.frame)) == (None, (), {"x", "y"})


def test_the_preview_shows_the_files_own_cells_and_what_became_of_each_row():
    shown = preview(read(*MESSY).file)
    assert (shown.names_row, shown.cases, shown.separator) == (2, {3, 4, 5, 6, 7}, ";")
    assert shown.rows[5] == ("Nee", "weg", "1.250", "1%") and shown.rows[8][0] == "Bron: wij"


def test_the_file_and_the_choices_come_back_from_the_browser_and_from_a_saved_analysis():
    data = read(*MESSY, skip_rows=[4])
    for back in (open_table(io.BytesIO(table_bytes(data))), open_saved(saved_bytes(Workspace.of(data).work)).data):
        assert back.file == data.file and back.variables == data.variables
        assert len(again(back, Choices(keep_rows=(4,))).frame) == 5


def test_changes_follow_their_cases_into_another_reading():
    workspace = Workspace.of(data := read("town,x,y", *ROWS), Model("x", ("y",)))
    for change in (LeaveOut((1, 4)), AddRow(), EditCells((3, 7), ("x", "y"), ("0", "1")), Rename.of(data, "y", "z")):
        workspace.change(change)
    work = workspace.work.with_reading(again(data, Choices(skip_rows=(2,))))
    assert work.data.left_out == {3} and work.model == Model("x", ("z",)) and not work.notice
    assert (work.data.frame.at[2, "x"], work.data.frame.at[6, "z"]) == (0, 1)


def test_a_category_gets_its_words_back():
    data = column("1 - low", 2, 3, "refused", 2, "4 - high")
    groups = apply(data, SetKind("v", "category"))
    assert list(groups.frame["v"]) == ["1 - low", "2", "3", "refused", "2", "4 - high"]
    twice = apply(apply(groups, SetKind("v", "number")), SetKind("v", "category"))
    assert twice.frame.equals(groups.frame)


def test_a_typed_code_joins_its_labelled_group():
    data = read_table(
        files.sav(pd.DataFrame({"sex": [1.0, 2, 2]}), variable_value_labels={"sex": {1: "man", 2: "vrouw"}})
    )
    assert list(apply(data, EditCells((2,), ("sex",), ("1",))).frame["sex"]) == ["man", "man", "vrouw"]


@pytest.mark.parametrize(("typed", "codes"), [("98,99", (98, 99)), ("98, 99", (98, 99)), ("9,9 -1", (9.9, -1))])
def test_a_comma_between_codes_is_a_decimal_mark_only_where_a_case_has_that_value(typed, codes):
    assert MissingCodes.typed(column(1, 9.9, 98, 99, -1), "v", typed).codes == codes
