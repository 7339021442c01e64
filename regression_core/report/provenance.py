"""Which cases a result rests on. A report lists every row that was left out, however many."""

from regression_core import formatting as fmt
from regression_core.data.dataset import Dataset
from regression_core.fitting.fit import Fit


def series(words: list[str]) -> str:
    """All the words, with the serial comma that APA asks for: "a, b, and c"."""
    return " and ".join(words) if len(words) < 3 else f"{', '.join(words[:-1])}, and {words[-1]}"


def exclusions(model: Fit, data: Dataset) -> list[str]:
    """A sentence for each reason that cases are not in the model."""
    sentences = []
    if missing := model.n_left_out - len(data.left_out):
        sentences.append(f"Listwise deletion removed {fmt.count(missing, 'case')} with missing values.")
    if data.left_out:
        rows = series([str(row) for row in sorted(data.left_out)])
        one = len(data.left_out) == 1
        sentences.append(f"The {'case in row' if one else 'cases in rows'} {rows} {'was' if one else 'were'} excluded.")
    return sentences


def about_the_data(model: Fit, data: Dataset) -> list[str]:
    """The lines under a document's title."""
    cases = f"N = {fmt.count(model.n)} of {fmt.count(len(data.frame), 'row')}."
    lines = [" ".join([f"Data: {data.name}.", cases, *exclusions(model, data)])]
    if edits := [line.rstrip(".") for line in data.history]:
        lines.append(f"Changes to the data: {'; '.join(edits)}.")
    return lines
