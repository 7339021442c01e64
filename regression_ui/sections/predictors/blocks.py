"""Hierarchical regression."""

from functools import partial

import streamlit as st

from regression_core import Dataset, Fit
from regression_core.predictors import sentences
from regression_core.predictors.hierarchy import hierarchy
from regression_core.predictors.tables import step_table
from regression_core.results.tables import anova_table, coefficient_table
from regression_ui import text
from regression_ui.figures.charts import show_chart
from regression_ui.figures.charts.predictors import order_plot
from regression_ui.sections.predictors.layout import (
    aside,
    bullets,
    deeper,
    has_slopes,
    picture_and_words,
    say,
    unbroken,
)
from regression_ui.state.workspace import Workspace
from regression_ui.widgets.bound import bound
from regression_ui.widgets.tables import show_table

_BLOCKS = "predictors-blocks"


def show_blocks(workspace: Workspace, model: Fit) -> None:
    if not has_slopes(model):
        return
    picture, words = picture_and_words()
    with picture:
        chart = st.container()
        blocks = _choose_blocks(workspace.data, model)
    steps, reverse = hierarchy(model, blocks), hierarchy(model, blocks[::-1])
    story = sentences.about_order(model, steps, reverse)
    with chart:
        show_chart(order_plot(model, steps, reverse), f"SSt split by block. {story}")
    with words:
        say(story)
        bullets(map(unbroken, sentences.about_steps(model, steps)))
        if warning := sentences.early_terms(workspace.data, model, steps):
            st.info(text.markdown(warning))
        aside("Choose the order from theory, before you look: what is already known first, your own question last.")
    deeper("Each step: R², ΔR², F-change, AIC and BIC", lambda: step_table(model, steps))

    fold = st.expander("The coefficients after a block", key="predictors-fold-step", on_change="rerun")
    if fold.open:
        with fold:
            last = st.selectbox("After block", range(1, len(blocks) + 1), width=160)
            so_far = model.with_predictors([name for block in blocks[:last] for name in block])
            show_table(coefficient_table(so_far))
            show_table(anova_table(so_far))


def _choose_blocks(data: Dataset, model: Fit) -> list[list[str]]:
    """A block number for each predictor. Those chosen earlier stay, and a newcomer enters last."""
    chosen: dict[str, int] = st.session_state.get(_BLOCKS, {})
    if set(chosen) != set(model.predictors):
        # A centred or logged variable takes the block of the one that it replaces.
        gone = [name for name in chosen if name in data.variables and name not in model.predictors]
        heirs = {name: chosen[old] for name in model.predictors for old in gone if data.roots(name) == data.roots(old)}
        chosen = heirs | chosen
        kept = sorted({chosen[name] for name in model.predictors if name in chosen})
        chosen = {name: kept.index(chosen[name]) + 1 for name in model.predictors if name in chosen}
        newcomers = [name for name in model.predictors if name not in chosen]
        chosen |= {name: number for number, name in enumerate(newcomers, len(kept) + 1)}
        st.session_state[_BLOCKS] = chosen

    def move(name: str, block: int) -> None:
        st.session_state[_BLOCKS][name] = block

    row = st.container(horizontal=True, vertical_alignment="bottom")
    for name in model.predictors:
        row.selectbox(
            text.markdown(model.label(name)),
            range(1, len(chosen) + 1),
            format_func="Block {}".format,
            filter_mode=None,
            width=135,
            **bound(f"{_BLOCKS}:{name}", chosen[name], partial(move, name)),
        )
    return [[name for name in model.predictors if chosen[name] == number] for number in sorted(set(chosen.values()))]
