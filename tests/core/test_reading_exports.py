"""Whole files as statistics offices, survey tools and students write them. Each holds the same x and y."""

import datetime

import numpy as np
import pytest

from regression_core import read_table
from tests import files

X, Y = [14, 9, 23, 31, 18, 27, 12], [6.5, 5.2, 7.1, 8.8, 6.9, 7.4, 5.5]
TOWNS = ["Assen", "Breda", "Den Haag", "Ede", "Goes", "Hoorn", "Sneek"]


def cases(pattern, decimal="."):
    rows = zip(TOWNS, X, Y, strict=True)
    return "".join(
        pattern.format(i=i, town=town, x=x, y=str(y).replace(".", decimal)) + "\n"
        for i, (town, x, y) in enumerate(rows, 1)
    )


PLAIN, DUTCH = cases("{town},{x},{y}"), cases("{town};{x};{y}", ",")
EXPORTS = {
    "StatLine, with a country above its towns and a note on provisional figures": (
        '"Kerncijfers gemeenten"\n"";"Onderwerp";"Onderwerp"\n"";"x";"y"\n'
        '"Regio\'s";"x 1 000";"%"\n"Nederland";"134";"6,8"\n'
        + cases('"{town}";"{x}";"{y}"', ",")
        + '"* voorlopige cijfers"\n"Bron: CBS"\n'
    ),
    "World Bank DataBank, with its closing lines": (
        "Country Name,Series Code,x,y\n"
        + cases("{town},SP.POP,{x},{y}")
        + "Nowhere,SP.POP,..,..\n,,,\n,,,\n"
        + "Data from database: World Development Indicators,,,\nLast Updated: 06/28/2024,,,\n"
    ),
    "KNMI, with a legend that holds numbers": (
        "# BRON: KONINKLIJK NEDERLANDS METEOROLOGISCH INSTITUUT (KNMI)\n"
        "# Opmerking: door verplaatsingen, niet homogeen\n# \n"
        "# STN         LON(east)   LAT(north)  ALT(m)      NAME\n"
        "# 260         5.180       52.100      1.90        De Bilt\n"
        "# x        : Etmaalgemiddelde (in 0.1 graden Celsius) / Daily mean\n"
        "# y        : Duur (in uur), -1 voor <0.05\n"
        "# STN,YYYYMMDD,    x,    y\n" + cases("  260,2024010{i},   {x},  {y}")
    ),
    "SurveyMonkey, with one answer under each question": (
        "Respondent ID,Collector ID,Start Date,x,Which town?,y\n,,,Open-Ended Response,Response,Open-Ended Response\n"
        + cases("1180000000{i},4411,03/0{i}/2024 10:15:00 AM,{x},{town},{y}")
    ),
    "Qualtrics, with numeric codes and a preview": (
        'StartDate,Status,ResponseId,x,y\nStart Date,Response Type,Response ID,"Hours,\nroughly",Grade\n'
        + ",".join(['"{""ImportId"":""a""}"'] * 5)
        + "\n2024-03-01 09:00:00,1,R_0,99,1\n"
        + cases("2024-03-02 09:00:00,0,R_{i},{x},{y}")
    ),
    "write.table with spaces": '"town" "x" "y"\n' + cases('"{i}" "{town}" {x} {y}'),
    "write.table with tabs and no quotes": "x\ty\n" + cases("{town}\t{x}\t{y}"),
    "write.csv2": '"";"x";"y"\n' + cases('"{i}";{x};{y}', ","),
    "a printed data frame": "    x    y\n" + cases("{i}  {x:2}  {y}"),
    "a Markdown table": "| town | x | y |\n|---|---|---|\n" + cases("| {town} | {x} | {y} |"),
    "quoted cells after a space": '"town", "x", "y"\n' + cases('"{town}, NL", "{x}", "{y}"'),
    "Eurostat flags": "freq,geo\\TIME\tx \ty \n"
    + cases("A,{town}\t{x} \t{y} ").replace("7.1 ", "7.1 ep").replace("31 ", "31 b"),
    "scores out of a maximum": "Timestamp,x,y\n" + cases("2024/03/0{i} 10:00:00,{x} / 40,{y}"),
    "units in the cells": "town;x;y\n" + DUTCH.replace(";23;", ";23 uur;"),
    "a total of one column above": "town,x,y\nAll towns,134,\n" + PLAIN,
    "Dutch summaries": "town;x;y\n" + DUTCH + "Gemiddelde;19,1;6,8\nStandaarddeviatie;8,2;1,2\nMediaan;18;6,9\n",
    "unnamed formulas": "town,x,y\n" + PLAIN + ",19.14285714,6.771428571\n,8.153293229,1.210666876\n",
    "a sum and a mean after a gap": "town,x,y\n" + PLAIN + ",,\nsum,134,47.4\navg,19.1,6.8\n",
    "summaries without a gap": "town,x,y\n" + PLAIN + "Mean,19.14,6.77\nSD,8.15,1.21\nN,7,7\n",
    "provinces above their towns": "town,x,y\nNorth,46,18.8\n" + PLAIN.replace("Ede", "South,88,28.6\nEde"),
    "a logger's settings": "Device,TX-4\nInterval,10\nChannels,2\n\nx,y\n" + cases("{x},{y}"),
    "a title of two cells": "Table 3,Hours and grades,\ntown,x,y\n" + PLAIN + "Note. N = 7.,,\n",
    "line ends written twice": ("town,x,y\n" + PLAIN).replace("\n", "\r\r\n"),
    "Excel's empty rows": "town;x;y\n" + DUTCH + ";;\n" * 1_048_000,
    "letters that an old program could not write": "town,x,y\n" + PLAIN.replace("e", "\x1a"),
    "on its side": "x;" + ";".join(map(str, X)) + "\ny;" + ";".join(map(str, Y)).replace(".", ",") + "\n",
}


@pytest.mark.parametrize("export", EXPORTS)
def test_the_cases_are_found_and_nothing_else(export):
    frame = read_table(EXPORTS[export].encode(), name="export.csv").frame
    assert frame[["x", "y"]].dropna(how="all").to_dict("list") == {"x": X, "y": Y}


@pytest.mark.parametrize("name", ["Max", "Average", "N", "#1 fan"])
def test_a_last_case_above_a_total_stays_whatever_it_is_called(name):
    text = "town,x,y\n" + PLAIN.replace("Sneek", name) + "Total,134,47.4\n"
    assert list(read_table(text.encode()).frame["x"]) == X


def test_rows_go_by_their_line_in_the_file_after_a_cell_with_line_breaks():
    data = read_table(b'Title\n\nwhy,x,y\n"a\nb\r\nc",1,2\nd,2\ne,3,5\nf,4,4\n', skip_rows=[8])
    assert list(data.frame["x"]) == [1, 2, 4] and "Too few cells in row 7" in data.notes[0]


def test_a_separator_may_be_any_character():
    assert list(read_table(("x§y\n" + cases("{x}§{y}")).encode(), separator="§").frame["y"]) == Y


def test_a_workbook_with_a_cover_years_for_names_and_a_total():
    rows = [["Shops by town"], [], ["Town", 1899, 2023], *zip(TOWNS, X, Y, strict=True), ["Total", sum(X), sum(Y)]]
    cover = [["Made on", datetime.date(2024, 3, 1)], ["Version", 2], ["Towns", 7]]
    data = read_table(files.xlsx_sheets({"Cover": cover, "Contents": list(enumerate(TOWNS, 1)), "Table 1": rows}))
    assert data.frame[["1899", "2023"]].to_dict("list") == {"1899": X, "2023": Y}


@pytest.mark.parametrize(
    "cells",
    [
        ["h", "H", "Sigma", "h", "H", "Pound", "Sigma"],
        ["4", "6", "8"] * 12 + ["rotary"],
        [*map(str, range(1, 17)), "A", "B", "C", "D"] * 2,
        ["11", "3", "20,22", "4,6", "21", "3", "14,15", "11"],
        ["A", "01", "01.1", "01.10", "B", "05", "05.1"] * 2,
        ["vehicle", "0.1", "0.3", "1", "3"] * 4,
        ["Tt", "TT", "tt", "Tt", "tt"],
    ],
    ids=lambda cells: cells[-1],
)
def test_no_value_of_a_clean_column_is_altered(cells):
    text = "v,y\n" + "".join(f'"{cell}",{row % 3}.5\n' for row, cell in enumerate(cells))
    assert list(read_table(text.encode()).frame["v"]) == cells


def test_letters_typed_in_either_case_are_one_group():
    data = read_table(b"sex,y\nM,1\nm,2\nM,4\nm,3\nV,5\nv,1\nV,2\nM,7\nanders,4\n")
    assert list(data.frame["sex"].cat.categories) == ["anders", "M", "V"]


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["1 - Helemaal oneens", "2", "3", "4", "5 - Helemaal eens"], [1, 2, 3, 4, 5]),
        (["1", "2", "3", "4", "5"] * 12 + ["weet niet"], [1, 2, 3, 4, 5] * 12 + [np.nan]),
        (["6", "8", "x", "7", "4", "x", "9", "6", "6", "7", "6"], [6, 8, np.nan, 7, 4, np.nan, 9, 6, 6, 7, 6]),
        (["€ 1.250", "€ 975", "€ 2.100,50"], [1250, 975, 2100.5]),
    ],
)
def test_a_few_words_leave_a_number_a_number(cells, values):
    text = "v;y\n" + "".join(f"{cell};{row % 3}\n" for row, cell in enumerate(cells))
    np.testing.assert_array_equal(read_table(text.encode()).frame["v"], values)
