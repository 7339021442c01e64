"""A field for a number with decimals. Streamlit's own drops a decimal comma, so that 1,5 becomes 15."""

import math
from collections.abc import Callable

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
            st.toast(text.markdown(str(error)), icon=":material/error:")
        else:
            adopt(value)

    st.text_input(label, autocomplete="off", **bound(name, fmt.typable(shown), take))
