"""The manual's links and examples work."""

import re
from urllib.parse import parse_qs, urlsplit

import pytest

from regression_core.course.lessons import read_lessons
from regression_core.record import fields
from regression_ui.state.workspace import Workspace
from tests.harness import ROOT

PAGES = {path: path.read_text(encoding="utf-8") for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]}


@pytest.mark.parametrize("url", re.findall(r"\((http://localhost:8501/\?\S+)\)", PAGES[ROOT / "docs/lecturing.md"]))
def test_the_demonstrations_links_open_the_model_they_name(url):
    params = parse_qs(urlsplit(url).query)
    assert [term.predictor for term in Workspace(fields.from_link(params)).work.fit().terms] == params["x"]


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_links_between_pages_lead_somewhere(path):
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", PAGES[path]):
        file = (path.parent / target).resolve() if target else path
        assert file.exists(), target
        headings = re.findall(r"^#+ (.*)", PAGES.get(file, ""), re.MULTILINE)
        assert not anchor or anchor in {re.sub(r"[^\w -]", "", title).lower().replace(" ", "-") for title in headings}


def test_the_api_examples_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    examples = re.findall(r"```python\n(.*?)```", PAGES[ROOT / "docs/api.md"], re.DOTALL)
    first, analysis, report, practice = results = [{} for _ in examples]
    for example, names in zip(examples, results, strict=True):
        exec(example, names)
    assert (first["model"].n, first["step"].df_change) == (342, 2)
    assert (analysis["model"].df_model, report["model"].n) == (5, 342)
    assert {path.name for path in tmp_path.iterdir()} == {"report.docx", "regression-data.csv", "model.R"}
    assert [question.key for question in practice["exercise"].questions] == ["predicted", "residual"]


def test_the_example_lesson_can_be_added(tmp_path):
    block = re.search(r"```toml\n(.*?)```", PAGES[ROOT / "docs/learning.md"], re.DOTALL)[1]
    (tmp_path / "chapter.toml").write_text(f'title = "A chapter"\n{block}', encoding="utf-8")
    assert read_lessons(tmp_path)["left-over"].answer.text == "{share_left}"


def test_the_pages_that_the_code_names_exist():
    sources = [path for kind in ("py", "js", "toml") for path in ROOT.glob(f"regression_*/**/*.{kind}")]
    named = {name for path in sources for name in re.findall(r"docs/\w+\.md", path.read_text(encoding="utf-8"))}
    assert named
    assert {ROOT / name for name in named} <= set(PAGES)
