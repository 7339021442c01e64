"""Fields for numbers. Streamlit's own drops a decimal comma, so that 1,5 becomes 15."""

import math
from collections.abc import Callable
from typing import Any

import streamlit as st

from regression_core import RegressionError
from regression_core import formatting as fmt
from regression_core.data.reading import parse_number
from regression_ui import text
from regression_ui.widgets.bound import bound


def number_field(label: str, name: str, shown: float, adopt: Callable[[float], None]) -> None:
    """Shows `shown`, as `bound` does. What is no number springs back, with a sentence."""

    def take(typed: str) -> None:
        try:
            if (value := parse_number(typed)) is None or not math.isfinite(value):
                raise RegressionError("Type a number, such as 1.5 or 1,5.")
        except RegressionError as error:
            _refuse(str(error))
        else:
            adopt(value)

    st.text_input(label, autocomplete="off", **bound(name, fmt.typable(shown), take))


def whole_field(label: str, name: str, shown: int, allowed: range, adopt: Callable[[int], None], **look: Any) -> None:
    """Digits only: 1,5 is no whole number, and 1.000 is one to some and a thousand to others."""

    def take(typed: str) -> None:
        if (digits := typed.strip()).isdecimal() and len(digits) < 20 and int(digits) in allowed:
            adopt(int(digits))
        else:
            _refuse(f"Type a whole number from {allowed[0]} to {allowed[-1]}, without a comma or a point.")

    st.text_input(label, autocomplete="off", **look, **bound(name, str(shown), take))


def _refuse(sentence: str) -> None:
    st.toast(text.markdown(sentence), icon=":material/error:")
