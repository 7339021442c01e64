"""The words around each plot."""

import streamlit as st

from regression_core.checks import plots
from regression_core.checks.findings import Finding
from regression_core.checks.guidance import GUIDANCE
from regression_ui import text


def show_finding(finding: Finding) -> None:
    st.markdown(f"**{text.markdown(finding.headline)}** {text.markdown(finding.detail)}")


def show_guidance(check: str, n: int) -> None:
    st.markdown(f"**Look for.** {GUIDANCE[check].look_for}")
    st.markdown(f"**If it is off.** {GUIDANCE[check].remedy}")
    if note := plots.sample_note(n):
        st.caption(note)
