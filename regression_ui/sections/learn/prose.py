"""Lesson text as HTML: **terms**, *names*, [top / bottom] fractions, and symbols that explain themselves."""

import html
import re

from regression_core.course.placeholders import fill, signed, with_enough_digits
from regression_core.course.study import Study
from regression_core.results.notation import SYMBOLS
from regression_ui import text

COLOURS = {"SSt": "total", "SSr": "residual", "SSm": "model", "MSr": "residual", "MSm": "model"}

_ANY_SYMBOL = "|".join(map(re.escape, sorted(SYMBOLS, key=len, reverse=True)))
# Σ is written against what it adds up; any other symbol stands alone, also next to an apostrophe or a brace.
SYMBOL = re.compile(rf"Σ|(?:(?<=Σ)|(?<![\w'’{{-]))(?:{_ANY_SYMBOL})(?![\w-]| squared)")
_MARKUP = re.compile(
    rf"\*\*(?P<term>.+?)\*\*|\*(?P<name>.+?)\*|\[(?P<top>[^]]+?) / (?P<bottom>[^]]+?)\]|(?P<symbol>{SYMBOL.pattern})"
)


def paragraphs(template: str, study: Study) -> str:
    explained: set[str] = set()
    passage = "".join(
        f"<p>{_inline(part, study, explained)}</p>" for part in signed(template, study).strip().split("\n\n")
    )
    return re.sub(" (=|&lt;) ", "\u00a0\\1\u00a0", passage)  # no line ends inside "b0 = 2"


def formulas(templates: tuple[str, ...], study: Study) -> str:
    """A line each. On a narrow screen a line breaks before an equals sign."""
    explained: set[str] = set()

    def line(template: str) -> str:
        exact = with_enough_digits([template], study)
        parts = re.split(" (?=[=≈])", signed(template, exact))
        return f"<p>{' '.join(f'<span>{_inline(part, exact, explained)}</span>' for part in parts)}</p>"

    return "".join(map(line, templates))


def _inline(template: str, study: Study, explained: set[str]) -> str:
    """Placeholders are filled last and escaped, so a variable's name is never read as markup."""

    def inner(part: str) -> str:
        return _inline(part, study, explained)

    pieces, position = [], 0
    for match in _MARKUP.finditer(template):
        pieces.append(html.escape(fill(template[position : match.start()], study)))
        position = match.end()
        if match["term"]:
            pieces.append(f"<strong>{inner(match['term'])}</strong>")
        elif match["name"]:
            pieces.append(f"<em>{inner(match['name'])}</em>")
        elif match["top"]:
            top, bottom = inner(match["top"]), inner(match["bottom"])
            pieces.append(f'<span class="fraction"><span>{top}</span><i> divided by </i><span>{bottom}</span></span>')
        else:
            pieces.append(_symbol(match["symbol"], explained))
    return "".join(pieces) + html.escape(fill(template[position:], study))


def _symbol(name: str, explained: set[str]) -> str:
    """Only a symbol's first use in a passage is underlined, which keeps the passage calm."""
    shown = text.explained(name, "" if name in explained else SYMBOLS[name].explanation)
    explained.add(name)
    return f'<span style="color:var(--{COLOURS[name]})">{shown}</span>' if name in COLOURS else shown
