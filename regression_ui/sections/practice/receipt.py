"""A few lines to paste into a course page, at the end of a set."""

from collections.abc import Sequence
from datetime import UTC, datetime, timedelta

import streamlit as st

from regression_core import formatting as fmt
from regression_core.exercises import Attempt, ExerciseSet
from regression_ui.state.progress import current_progress

HONOUR = "On the honour system: this text is not signed, and nobody has checked it."


def show_receipt(exercises: ExerciseSet, attempts: Sequence[Attempt]) -> None:
    """Its date is the day on which this score was reached."""
    solved, at_once = sum(each.solved for each in attempts), sum(each.right_at_once for each in attempts)
    score = f"Solved {solved} of {fmt.count(len(attempts), 'exercise')}, {at_once} at the first try"
    progress, key = current_progress(), f"receipt/{exercises.code}"
    kept_score, date = progress.get(key, tuple[str, str], ("", ""))
    if kept_score != score:
        today = datetime.now(UTC) - timedelta(minutes=st.context.timezone_offset or 0)
        date = f"{today.day} {today:%B %Y}"
        progress.put(key, (score, date))
    st.caption("Your receipt, to paste into your course page:")
    st.code(f"Regression Lab, set {exercises.code}\n{score}\n{date}\n{HONOUR}", language=None, wrap_lines=True)
