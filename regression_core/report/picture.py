"""A figure as a PNG, for a document. Matplotlib loads slowly, so it is imported only when one is asked for."""

import io
import textwrap
import warnings
from typing import Any

from regression_core import formatting as fmt
from regression_core.report.figures import Figure
from regression_core.report.saved_data import one_line
from regression_core.results.panel import Marks, Panel

WIDTH_INCHES, DOTS_PER_INCH = 6.3, 200
MOST_NAMES = 12  # on an axis, or in a legend
_DASHES = ("solid", "dashed", "dotted", "dashdot")
_SYMBOLS = "osD^PX"


def png_bytes(figure: Figure) -> bytes:
    import matplotlib.figure

    is_alone = len(figure.panels) == 1
    sheet = matplotlib.figure.Figure((WIDTH_INCHES, 3.7 if is_alone else 2.4), layout="constrained")
    for axes, panel in zip(sheet.subplots(1, len(figure.panels), squeeze=False)[0], figure.panels, strict=True):
        _paint(axes, panel, is_alone)
    file = io.BytesIO()
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph")  # it would quote a letter of the student's data in the log
        sheet.savefig(file, format="png", dpi=DOTS_PER_INCH)
    return file.getvalue()


def _paint(axes: Any, panel: Panel, is_alone: bool) -> None:
    points, letters = (10, 46) if is_alone else (8, 26)
    dot = (5 if panel.n_dots <= 60 else 3.5 if panel.n_dots <= 600 else 2) * (1 if is_alone else 0.6)
    drawn = [(_marks(axes, marks, dot), marks.name) for marks in panel.marks]
    axes.set_xlabel(_label(panel.x_title, letters), fontsize=points)
    axes.set_ylabel(_label(panel.y_title, letters), fontsize=points)
    axes.set_title(panel.title, fontsize=points + 1)
    axes.tick_params(labelsize=points - 1)
    axes.spines[["top", "right"]].set_visible(False)
    if panel.groups:
        places = range(0, len(panel.groups), -(-len(panel.groups) // MOST_NAMES))
        axes.set_xticks(places, [_label(panel.groups[place], max(6, 60 // len(places))) for place in places])
    else:
        axes.locator_params(nbins=8 if is_alone else 4)
    if named := [(artist, _label(name, 22)) for artist, name in drawn if name][:MOST_NAMES]:
        title = _label(panel.legend, 22)
        place = {"loc": "upper left", "bbox_to_anchor": (1, 1), "frameon": False, "alignment": "left"}
        axes.legend(*zip(*named, strict=True), title=title, fontsize=8, title_fontsize=9, **place)


def _marks(axes: Any, marks: Marks, dot: float) -> Any:
    x, y, colour, symbol = marks.x, marks.y, marks.colour, _SYMBOLS[marks.style % len(_SYMBOLS)]
    if marks.kind == "bars":
        return axes.bar(x, y, 0.94 * (x[1] - x[0]), color=colour, alpha=0.75)
    if marks.kind == "segments":
        return axes.vlines(x, marks.start, y, color=colour, linewidth=dot / 3)
    if marks.kind == "dots":
        return axes.plot(x, y, symbol, color=colour, markersize=dot, markeredgewidth=0, alpha=0.65)
    dashes = _DASHES[marks.style % len(_DASHES)]
    return axes.plot(x, y, color=colour, linestyle=dashes, linewidth=1.8, marker=symbol * (marks.kind == "means"))[0]


def _label(text: str, width: int) -> str:
    """On about two lines. A pair of dollars would start a formula."""
    return textwrap.fill(fmt.shortened(one_line(text), 2 * width - 6), width).replace("$", r"\$")
