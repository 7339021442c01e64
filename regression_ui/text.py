"""Users' text stays text. Markdown, HTML and Plotly each need their own escaping."""

import html
import re
import textwrap
from collections import Counter
from collections.abc import Callable

from regression_core.formatting import shortened

_PUNCTUATION = re.compile(r"[!-/:-@\[-`{-~]")
# Streamlit finds addresses, emoji codes and arrows after it has read the escapes. A word joiner breaks them up.
_STILL_ACTIVE = re.compile(r"(?<=[:@])(?=\S)|(?<=www)(?=\.)|(?<=[<>~-])(?=[>=-])", re.IGNORECASE)
# Plotly shows another text for a tick label that is the name of a property of every JavaScript object.
_IN_EVERY_OBJECT = re.compile(
    r"constructor|to(Locale)?String|valueOf|hasOwnProperty|isPrototypeOf|propertyIsEnumerable|__\w+__"
)


def markdown(text: str) -> str:
    """For st.markdown, captions, alerts, widget labels, and the options of radios and pills."""
    return _PUNCTUATION.sub(r"\\\g<0>", _STILL_ACTIVE.sub("\u2060", " ".join(text.split())))


def plotly(text: str) -> str:
    """For titles, tick labels, legends and hover text. Dollars would start LaTeX, and %{ a template."""
    if _IN_EVERY_OBJECT.fullmatch(text):
        return f"&#{ord(text[0])};{text[1:]}"
    return html.escape(text, quote=False).replace("$", "&#36;").replace("%{", "&#37;{")


def wrapped(label: str, width: int = 22, lines: int = 3) -> str:
    """For Plotly, a label that leaves room for the chart. A long one loses its middle: its end names the group."""
    pieces = textwrap.wrap(label, width)
    if len(pieces) > lines:
        label = label if lines == 1 else " ".join(pieces[lines - 1 :])
        pieces[lines - 1 :] = [shortened(label, width)]
    return "<br>".join(map(plotly, pieces))


def titles(labels: dict[str, str]) -> Callable[[str], str]:
    """A format_func. A widget tells its options apart by their text, so labels that repeat get their name."""
    counts = Counter(labels.values())
    return lambda name: labels[name] if counts[labels[name]] == 1 else f"{labels[name]} ({name})"


def explained(text: str, explanation: str) -> str:
    """HTML for text that explains itself on hover, tap or focus."""
    if not explanation:
        return html.escape(text)
    return (
        f'<span class="explained" tabindex="0" data-explanation="{html.escape(explanation)}">{html.escape(text)}</span>'
    )
