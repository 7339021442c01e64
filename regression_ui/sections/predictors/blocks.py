"""Hierarchical regression."""

from dataclasses import replace
from functools import partial

import streamlit as st

from regression_core import Fit
from regression_core.predictors import sentences
from regression_core.predictors.chosen import about_tests, chosen_intervals
from regression_core.predictors.hierarchy import hierarchy
from regression_core.predictors.tables import criterion_table, interval_table, step_table
from regression_core.results.tables import anova_table
from regression_ui import text
from regression_ui.figures.charts import show_chart
from regression_ui.figures.charts.predictors import order_plot
from regression_ui.sections.predictors.layout import (
    aside,
    bullets,
    deeper,
    folded,
    has_slopes,
    picture_and_words,
    say,
    unbroken,
)
from regression_ui.state.workspace import Workspace
from regression_ui.widgets.bound import bound
from regression_ui.widgets.tables import show_table


def show_blocks(workspace: Workspace, model: Fit) -> None:
    if not has_slopes(model):
        return
    picture, words = picture_and_words()
    with picture:
        chart = st.container()
        blocks = _choose_blocks(workspace, model)
    steps, reverse = hierarchy(model, blocks), hierarchy(model, blocks[::-1])
    story = sentences.about_order(model, steps, reverse)
    with chart:
        show_chart(order_plot(model, steps, reverse), f"SSt split by block. {story}")
    with words:
        say(story)
        bullets(map(unbroken, sentences.about_steps(model, steps)))
        aside(about_tests(workspace.model))
        if warning := sentences.early_terms(workspace.data, model, steps):
            st.info(text.markdown(warning))
        aside("Choose the order from theory, before you look: what is already known first, your own question last.")
    deeper("Each step: R², ΔR² and F-change", lambda: step_table(model, steps), about_tests(workspace.model))
    folded("The coefficients after a block", lambda: _show_coefficients(workspace, model))
    deeper("AIC and BIC", lambda: criterion_table(model, steps))


def _show_coefficients(workspace: Workspace, model: Fit) -> None:
    blocks = workspace.model.in_blocks
    last = st.selectbox("After block", range(1, len(blocks) + 1), width=160)
    so_far = model.with_predictors([name for block in blocks[:last] for name in block])
    show_table(interval_table(so_far, chosen_intervals(so_far, workspace.model)[0]))
    anova = anova_table(so_far)
    show_table(anova if workspace.model.interval == "usual" else replace(anova, title="ANOVA, with the usual F"))


def _choose_blocks(workspace: Workspace, model: Fit) -> list[tuple[str, ...]]:
    def move(name: str, number: int) -> None:
        blocks = [[other for other in block if other != name] for block in (*workspace.model.in_blocks, ())]
        blocks[min(number, len(blocks)) - 1].append(name)
        workspace.set_model(workspace.model.with_blocks(blocks))

    def one_a_block() -> None:
        workspace.set_model(workspace.model.with_blocks([name] for name in workspace.model.predictors))

    blocks = workspace.model.in_blocks
    number_of = {name: number for number, block in enumerate(blocks, 1) for name in block}
    row = st.container(horizontal=True, vertical_alignment="bottom")
    # In the data's order, so that a picker stays where it is when its predictor moves.
    for name in filter(number_of.__contains__, workspace.data.variables):
        row.selectbox(
            text.markdown(model.label(name)),
            range(1, min(len(blocks) + 1, len(number_of)) + 1),  # a block further on would leave a gap
            format_func="Block {}".format,
            filter_mode=None,
            width=135,
            **bound(f"block:{name}", number_of[name], partial(move, name)),
        )
    if len(blocks) < len(number_of):
        row.button("A block for each", on_click=one_a_block)
    return blocks
