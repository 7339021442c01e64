import io
import json
import random
import zipfile
from pathlib import Path

import pandas as pd
import pytest

from regression_core import Model, RegressionError, open_saved, read_table
from regression_core.data.changes import LeaveOut, SetKind, SetReference
from regression_core.record import saved_bytes
from regression_ui.state.workspace import Workspace
from tests import files
from tests.oracle import ols

FROZEN = Path(__file__).parents[1] / "fixtures" / "format-1.regression.zip"
CSV = (
    "name,when,year,hours,grade,mood\n"
    "Zoë,2026-01-05,1,2,5.5,sad\nBo,2026-01-06,2,4.5,6,glad\nCas,2026-01-07,3,3,7.5,\nDi,,1,8,7,glad\n"
    "Eef,2026-01-09,2,,4,sad\nFem,2026-01-10,3,6,9,glad\nGijs,2026-01-11,1,5,6.5,sad\nHan,2026-01-12,2,7,8,sad\n"
    "Isa,2026-01-13,3,1,5,glad\nJip,2026-01-14,1,9,1,sad\n"
)


def analysis():
    workspace = Workspace.of(read_table(CSV.encode(), name="grades.csv"))
    for change in (SetKind("year", "category"), SetReference("year", "3"), LeaveOut((10,))):
        workspace.change(change)
    workspace.set_model(Model("grade", ("year", "hours"), (1, 1), "robust"))
    return workspace.work.with_term("centred", ["hours"])


def rewritten(name, edit):
    source, file = zipfile.ZipFile(FROZEN), io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for member in source.namelist():
            content = source.read(member)
            archive.writestr(member, json.dumps(edit(json.loads(content))) if member == name else content)
    return file.getvalue()


@pytest.mark.parametrize("saved", [lambda: FROZEN, lambda: saved_bytes(analysis())], ids=["format 1", "today"])
def test_a_saved_analysis_opens_with_its_categories_changes_and_model(saved):
    work = open_saved(saved())
    expected = ols(pd.read_csv(io.StringIO(CSV))[:9].astype({"year": str}), "grade", ["year", "hours"])
    assert work.fit().f_ratio == pytest.approx(expected.fvalue) and work.fit().reference_group("year") == "3"
    assert work.model == Model("grade", ("year", "hours (centred)"), (1, 1), "robust")
    assert work.original.frame.at[1, "name"] == "Zoë" and work.data.name == "grades.csv"


@pytest.mark.parametrize(("name", "content"), [("a.csv", CSV.encode()), ("a.sav", files.sav()), ("a.dta", files.dta())])
def test_every_column_and_all_that_is_known_of_it_comes_back(name, content):
    data = read_table(content, name=name)
    back = open_saved(saved_bytes(Workspace.of(data).work)).data
    pd.testing.assert_frame_equal(back.frame, data.frame)
    assert (back.variables, back.notes, back.case_names) == (data.variables, data.notes, data.case_names)


def test_the_table_in_a_saved_file_is_plain_parquet():
    table = pd.read_parquet(io.BytesIO(zipfile.ZipFile(FROZEN).read("data.parquet")))
    assert table["grade"].tolist() == pd.read_csv(io.StringIO(CSV))["grade"].tolist()


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (lambda: rewritten("record.json", lambda record: record | {"v": ["2"]}), "newer version"),
        (lambda: rewritten("data.json", lambda about: about | {"version": 99}), "newer version"),
        (lambda: rewritten("data.json", lambda about: about | {"columns": about["columns"][1:]}), "damaged"),
        (lambda: rewritten("record.json", lambda record: record | {"y": ["height"]}), "height"),
        (lambda: FROZEN.read_bytes()[:400], "damaged"),
    ],
)
def test_a_file_that_cannot_be_opened_says_why(content, words):
    with pytest.raises(RegressionError, match=words):
        open_saved(content())


def test_a_wrong_byte_gives_a_sentence_or_the_same_numbers():
    chance, sound, refused = random.Random(1), FROZEN.read_bytes(), 0
    for _ in range(150):
        content = bytearray(sound)
        content[chance.randrange(len(content))] ^= chance.randrange(1, 256)
        try:
            assert open_saved(bytes(content)).fit().f_ratio == open_saved(sound).fit().f_ratio
        except RegressionError:
            refused += 1
    assert refused > 75
