import csv
import io
import random

import numpy as np
import pandas as pd
import pytest

from regression_core import RegressionError, read_table

X, Y = [1, 2, 3, 4], [2, 4.5, 5, 9]
BODY = "1,2\n2,4.5\n3,5\n4,9\n"


def read(text, name="data.csv", **options):
    return read_table(text.encode(), name=name, **options)


def notes(data):
    return " ".join(data.notes)


@pytest.mark.parametrize(
    "text",
    [
        "x,y\n" + BODY,
        "x,y\n" + BODY.strip(),
        ("x,y\n" + BODY).replace("\n", "\r\n"),
        ("x,y\n" + BODY).replace("\n", "\r"),
        *(("x,y\n" + BODY).replace(",", separator) for separator in (";", "\t", "|", " ", ", ", "   ", " ; ")),
        "x;y\n1;2\n2;4,5\n3;5\n4;9\n",
        "x y\n1 2,0\n2 4,5\n3 5,0\n4 9,0\n",
        '"x","y"\n"1","2"\n"2","4,5"\n"3" ,"5"\n"4","9"\n',
        "\ufeffx,y\n\ufeff1,2\n\ufeff2,4.5\n\ufeff3,5\n\ufeff4,9\n",
        "sep=:\nx:y\n" + BODY.replace(",", ":"),
        "x,y,\n" + BODY.replace("\n", ",\n"),
        "x,y\n" + BODY.replace("\n", ",\n"),
        ",,\n,x,y\n,1,2\n,2,4.5\n,3,5\n,4,9\n",
        "My study\nx,y\n" + BODY,
        "My study\nx, y\n" + BODY.replace(",", ", "),
        "Study\nx y\n" + BODY.replace(",", " "),
        "My study,\nSecond wave,\n,\nx,y\n" + BODY,
        "Sleep, mood and grades\n\nx;y\n" + BODY.replace(",", ";"),
        "Exported by,Anna\nRows,4\n\nx,y\n" + BODY,
        "# made by hand, in May\nx,y\n" + BODY,
        "Measures,Measures\nx,y\n" + BODY,
        "x,y\n-,-\n" + BODY,
        "x,y\n1,2\n\n2,4.5\n,\n  \n3,5\n4,9\n,\n,\n",
        "x,y\n" + BODY + "Source: CBS, 2024, table 3\n",
        "x,y\n" + BODY + "\nMeasured in May\n* provisional figure\n",
        "x,y\n" + BODY + "Totaal,20.5\nGemiddelde,5.1\n",
        "x,y\n1,2\n2,4.5\nx,y\n3,5\n4,9\n",
        '"x,y"\n"1,2"\n"2,4.5"\n"3,5"\n"4,9"\n',
    ],
)
def test_the_same_table_is_found_however_it_is_laid_out(text):
    frame = read(text).frame
    assert frame.to_dict("list") == {"x": X, "y": Y}
    assert list(frame.index) == [1, 2, 3, 4]
    assert set(frame.dtypes) == {np.dtype("float64")}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252", "mac-roman"])
def test_accents_survive_the_usual_encodings(encoding):
    text = "land;coördinatie\nBelgië;1\nCuraçao;2\nItalië;3\nBelgië;4\n"
    frame = read_table(text.encode(encoding), name="a.csv").frame
    assert frame.to_dict("list") == {"land": ["België", "Curaçao", "Italië", "België"], "coördinatie": X}


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
@pytest.mark.parametrize("word", ["Zoë", "René", "£5 group", "café"])
def test_a_single_accent_far_down_a_file_is_read(encoding, word):
    text = "g,y\n" + "a,1\n" * 60_000 + f"{word},2\n"
    assert read_table(text.encode(encoding), name="a.csv").frame["g"].iloc[-1] == word


def test_prices_in_euros_from_windows_are_numbers():
    text = "naam;prijs\nJan;€ 12,50\nPiet;€ 3,00\nKlaas;€ 4,10\n"
    assert list(read_table(text.encode("cp1252"), name="a.csv").frame["prijs"]) == [12.5, 3, 4.1]


def test_what_was_skipped_is_said():
    said = notes(read("My study\n\nx,y\n" + BODY + "Total,20.5\n"))
    assert "row 1 of the file: above the table (“My study”)" in said
    assert "row 8 of the file: a total or summary of other rows (“Total”)" in said


@pytest.mark.parametrize("last", ["Zoe,", "Max,7", "Zoe,absent", "Jan van der Berg,"])
def test_a_last_case_is_not_taken_for_a_footnote(last):
    assert len(read(f"name,y\nAnna,1\nBo,2\nCas,4\n{last}\n").frame) == 4


def test_a_group_called_total_is_not_a_totals_row():
    assert len(read("g,y\nTotal,1\nPartial,2\nPartial,4\nTotal,5\n").frame) == 4


@pytest.mark.parametrize("first", ["Anna,absent,absent", "Anna,NA,NA", "Anna,,", "Anna,absent,3"])
def test_a_first_case_without_numbers_is_still_a_case(first):
    data = read(f"name,x,y\n{first}\nBo,1,2\nCas,2,4\nDi,3,5\n")
    assert list(data.frame["name"]) == ["Anna", "Bo", "Cas", "Di"]
    assert data.label("x") == "x"


def test_one_column_of_decimal_commas_is_not_two_columns():
    assert list(read("score\n1,5\n2\n3,25\n").frame["score"]) == [1.5, 2, 3.25]
    assert list(read("1,5\n2,5\n3,25\n", "Pasted cells").frame["Column 1"]) == [1.5, 2.5, 3.25]
    assert list(read("Exam score\n1\n2\n3\n").frame) == ["Exam score"]


def test_a_table_without_names_loses_no_case():
    data = read(BODY)
    assert data.frame.to_dict("list") == {"Column 1": X, "Column 2": Y}
    assert "numbers, not names" in notes(data)


def test_years_can_be_names():
    assert list(read("country,2019,2020\nNL,5,6\nBE,4,7\n").frame) == ["country", "2019", "2020"]
    assert len(read("NL,2019\nBE,2020\nDE,2018\n").frame) == 3


def test_blank_and_repeated_names_become_distinct():
    data = read("a,,a,a (2),b\n1,2,3,4,5\n2,3,4,5,7\n")
    assert list(data.frame) == ["a", "Column 2", "a (3)", "a (2)", "b"]
    assert list(data.frame.loc[1]) == [1, 2, 3, 4, 5]


def test_names_that_look_like_markup_stay_as_they_are():
    names = ["cost($) per pay($)", "<b>x</b>", "=1+1"]
    for order in (names, names[1:] + names[:1]):
        assert list(read(",".join(order) + "\n1,2,3\n4,5,7\n").frame) == order


@pytest.mark.parametrize("header", ['"","x","y"', '"x","y"', "Unnamed: 0,x,y"])
def test_row_names_from_r_and_pandas_name_the_cases(header):
    data = read(f'{header}\n"Fiat",1,2.5\n"Volvo",2,4\n"Saab",3,5\n')
    assert data.case_names == "Column 1"
    assert data.names() == ["x", "y"]
    assert list(data.frame["y"]) == [2.5, 4, 5]


@pytest.mark.parametrize("text", [",y\n0,2\n1,4\n2,5\n", '"y"\n"1" 2\n"2" 4\n"3" 5\n'])
def test_unnamed_row_numbers_stay_off_the_shelf(text):
    assert read(text, "data.txt").names() == ["y"]


def test_quoted_words_do_not_hide_that_spaces_separate():
    text = '"y" "a" "b"\n"Le Mans, F" 2 "u" "v"\n"Spa, B" 4 "u" "w"\n"Assen, NL" 5 "t" "v"\n'
    assert read(text, "data.txt").names() == ["y", "a", "b"]


def test_qualtrics_questions_become_labels():
    data = read(
        "StartDate,ResponseId,Progress,Q1,Q2,Q3\n"
        'Start Date,Response ID,Progress,"Hours slept,\nlast night",Mood,Mood\n'
        + ",".join(['"{""ImportId"":""QID""}"'] * 6)
        + "".join(f"\n2024-03-01 10:0{i}:00,R_{i:015},100,{5 + i},{i % 3},{i * i}" for i in range(5))
    )
    assert [data.label(name) for name in ("Q1", "Q2", "Q3")] == ["Hours slept, last night", "Mood (Q2)", "Mood (Q3)"]
    assert list(data.frame["Q1"]) == [5, 6, 7, 8, 9]
    assert [data.variables[name].kind for name in ("StartDate", "ResponseId")] == ["date", "identifier"]
    assert data.case_names is None
    assert "Empty rows" not in notes(data)


def test_units_under_the_names_join_the_labels():
    data = read("height,weight\ncm,[kg]\n170,60\n180,75\n165,58\n")
    assert [data.label("height"), data.label("weight")] == ["height (cm)", "weight (kg)"]


def test_a_google_forms_export_is_read():
    data = read(
        '"Timestamp","How many hours, roughly?","Which apply?"\n'
        '"2024/03/01 10:15:00 AM GMT+1","7,5","a;b"\n"2024/03/01 1:15:00 PM GMT+1","6","a;b"\n'
        '"2024/03/02 9:15:00 AM GMT+1","8.5","b;c"\n'
    )
    assert [variable.kind for variable in data.variables.values()] == ["date", "number", "category"]
    assert list(data.frame["How many hours, roughly?"]) == [7.5, 6, 8.5]


@pytest.mark.parametrize(
    ("text", "sentence"),
    [
        ("x,y\n1,2\n2,4,5\n3,5\n", "Line 3 has 3 cells"),
        ("x,y\n1,2,5\n2,4,5\n3,5,1\n", "Line 2 has 3 cells"),
        ('g,y\na,1\n"b,2\nc,3\n', "Line 3 has a quotation mark"),
        ('g,y\n"a,1\n"b",2\nc,3\n', "Line 2 has a quotation mark"),
        ("x,y\n", "only one row"),
        (",,\n,,\n", "empty"),
        (" \n", "empty"),
    ],
)
def test_rows_that_cannot_be_trusted_are_refused_by_line(text, sentence):
    with pytest.raises(RegressionError, match=sentence):
        read(text)


def test_short_rows_are_filled_up_and_reported():
    data = read("x,y,z\n1,2,3\n2,4\n3,5,6\n4,4,4\n")
    assert data.frame["z"].isna().tolist() == [False, True, False, False]
    assert "row 3 of the file" in notes(data)


@pytest.mark.parametrize("seed", range(30))
def test_any_tidy_table_comes_back_exactly(seed):
    rng, pick = np.random.default_rng(seed), random.Random(seed)
    n = pick.randint(8, 60)
    frame = pd.DataFrame(
        {f"v{i}": rng.normal(size=n) * 10.0 ** pick.randint(-8, 12) for i in range(pick.randint(1, 5))}
    )
    frame = frame.mask(rng.random(frame.shape) < 0.1)
    frame.insert(pick.randint(0, 1), "g", rng.choice(["a, b", 'c "d"', "e;f"], n))
    separator, decimal = pick.choice([",.", ";,", ";.", "\t,", "\t.", ",,"])
    text = frame.to_csv(index=False, sep=separator, decimal=decimal, na_rep=pick.choice(["", "NA", " ", "#N/A"]))
    assert len(next(csv.reader(io.StringIO(text), delimiter=separator))) == frame.shape[1]
    found = read(text).frame.reset_index(drop=True).astype({"g": "str"})
    pd.testing.assert_frame_equal(found, frame, check_exact=True)


@pytest.mark.parametrize("seed", range(10))
def test_any_text_gives_data_or_a_sentence(seed):
    pick = random.Random(seed)
    parts = [*',,,;;\t\n\n\n" ', "1", "2,5", "1.234", "x", "NA", "Total", "2020", "(3)", "é", "\r", "# ", "-", "5%"]
    for _ in range(60):
        try:
            data = read("".join(pick.choices(parts, k=pick.randint(1, 30))))
        except RegressionError as error:
            assert str(error).endswith(".")
            assert "damaged or incomplete" not in str(error)
        else:
            assert list(data.frame) == list(data.variables)
            assert list(data.frame.index) == list(range(1, len(data.frame) + 1))
