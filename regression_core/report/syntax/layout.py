"""What the scripts look like in every language: their sections, remarks and line length."""

import textwrap

LINE_LENGTH = 88
SLOPES = "Simple slopes: each row weights b0, b1, ... of the last model."
TERMS = "Dummies and interactions. A reference group gets no dummy."
PREPARE = "Prepare the variables."
KEEP = "Keep the cases that meet the conditions."
LEFT_OUT = "The cases that were left out."
ALPHA = "Cronbach's alpha, among the cases with every item."
COMPLETE = "Keep the cases that have a value for every variable in the model."
CHANGE = "What each step adds: the change in R squared, and its F test."


def section(remark: str, lines: list[str], mark: str = "#") -> list[str]:
    """A part of a script, after an empty line and a comment. Nothing if it has no lines."""
    return ["", f"{mark} {remark}", *lines] if lines else []


def wrapped(line: str, indent: str = "    ") -> str:
    """Break a line at its spaces. It must hold no quoted text with a space in it."""
    return textwrap.fill(line, LINE_LENGTH, subsequent_indent=indent, break_long_words=False, break_on_hyphens=False)
