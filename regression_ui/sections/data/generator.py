"""Invent data: a scenario or one's own settings, with the truth beside the estimates."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from html import escape
from typing import Any

import streamlit as st

from regression_core import Dataset, Recipe
from regression_core.record import Record, View
from regression_core.record.sources import data_of
from regression_core.simulation import populations, recipes
from regression_core.simulation.scenarios import SCENARIOS, scenario_of
from regression_ui.figures.charts import show_chart
from regression_ui.sections.data import state
from regression_ui.sections.data.sample_chart import sample_chart
from regression_ui.server import memory
from regression_ui.state.workspace import Workspace
from regression_ui.widgets.bound import bound
from regression_ui.widgets.guard import guarded
from regression_ui.widgets.numbers import number_field, whole_field
from regression_ui.widgets.tables import show_table

Fields = Callable[[Recipe, Any], dict[str, Any]]

SHAPES = {"line": "Straight", "outlier": "One outlier", "curve": "Curve", "fan": "Fanning"}
NEW_SLOPE, NEW_GAP = 1.0, 5.0
_PLACE = "generator"


def show_generator(workspace: Workspace) -> None:
    """Only a look does not replace the data in use. The first touch of a setting does."""
    recipe = workspace.record.recipe or Recipe()
    sample = _sample(recipe)

    _show_scenarios(workspace, recipe)
    picture, numbers, settings = st.columns([4, 4, 4], gap="medium")
    with settings.container(gap="xsmall"):
        _show_settings(workspace, recipe)
    with picture, guarded():
        show_chart(sample_chart(recipe, sample), "The generated cases, with the true and the fitted line for X1")
    with numbers:
        _show_actions(workspace, recipe)
        with guarded():
            show_table(populations.population_table(recipe, sample.fit(*recipe.true_model)))
            if workspace.record.recipe and workspace.record.changes:
                st.caption("This is the sample as it was drawn, without your changes.")


def _show_scenarios(workspace: Workspace, recipe: Recipe) -> None:
    def choose(key: str | None) -> None:
        if key:
            with state.attempt(_PLACE):
                workspace.open(Record(SCENARIOS[key].recipe))

    key = scenario_of(recipe)
    st.pills(
        "Scenario",
        SCENARIOS,
        format_func=lambda key: SCENARIOS[key].title,
        label_visibility="collapsed",
        wrap=True,
        **bound("scenario", key, choose),
    )
    story = "Pick a scenario, or set the truth yourself. A new setting keeps the same random draws."
    if key:
        story = f"{escape(SCENARIOS[key].story)} <b>Try:</b> {escape(SCENARIOS[key].to_try)}"
    st.html(f'<p class="data-story">{story}</p>')


def _show_actions(workspace: Workspace, recipe: Recipe) -> None:
    def redraw() -> None:
        with state.attempt(_PLACE):
            _use(workspace, replace(recipe, seed=(recipe.seed + 1) % (recipes.MAX_SEED + 1)))

    with st.container(horizontal=True, gap="xsmall"):
        st.button("Draw a new sample", icon=":material/casino:", key="repeat-sample", on_click=redraw)
        if st.button("Sliders in the Lab", icon=":material/tune:"):
            _use(workspace, recipe)
            workspace.set_view(View(tool="sliders"))
            state.open_lab()


def _use(workspace: Workspace, recipe: Recipe) -> None:
    """Generates the data. After other generated data, the model and the changes stay as far as they still fit."""
    if not workspace.record.recipe:
        workspace.open(Record(recipe))
    elif workspace.record.recipe != recipe:
        workspace.take(workspace.work.with_recipe(recipe, _sample(recipe)))


def _sample(recipe: Recipe) -> Dataset:
    return data_of(recipe, {}, memory.check_room)


def _show_settings(workspace: Workspace, recipe: Recipe) -> None:
    def adopt(name: str, fields: Fields | None, value: Any) -> None:
        """`fields` gives the recipe's new fields, if it is not just `name`."""
        # Two settings may arrive in one run, so each builds on the data in use.
        latest = workspace.record.recipe or recipe
        with state.attempt(_PLACE):
            _use(workspace, replace(latest, **(fields(latest, value) if fields else {name: value})))

    def setting(name: str, shown: object, fields: Fields | None = None) -> dict[str, Any]:
        return bound(f"recipe_{name}", shown, partial(adopt, name, fields))

    def number(label: str, name: str, shown: float, fields: Fields | None = None) -> None:
        number_field(label, f"recipe_{name}", shown, partial(adopt, name, fields))

    def whole(label: str, name: str, shown: int, low: int, high: int, fields: Fields | None = None) -> None:
        whole_field(label, f"recipe_{name}", shown, range(low, high + 1), partial(adopt, name, fields))

    k, r_squared = len(recipe.slopes), populations.true_r_squared(recipe)
    state.show_refusal(_PLACE)
    with st.container(key="data-settings"):  # two in a row
        whole("Cases (N)", "n", recipe.n, recipes.MIN_N, recipes.MAX_N)
        whole("Predictors", "k", k, 1, recipes.MAX_PREDICTORS, _with_count)
        number("Noise (SD)", "noise", recipe.noise)
        number("or a target R²", "target", round(r_squared or 0.0, 3), _with_target)
        for place, slope in enumerate(recipe.slopes):
            number(f"True slope of X{place + 1}", f"slope{place}", slope, partial(_with_slope, place))
        if k > 1:
            number("Their correlation", "correlation", recipe.correlation)
        st.selectbox("Shape", SHAPES, format_func=SHAPES.__getitem__, **setting("shape", recipe.shape))
    with st.container(key="data-settings-groups"):
        whole("Seed", "seed", recipe.seed, 0, recipes.MAX_SEED)
        st.selectbox(
            "Groups",
            [0, *range(2, len(recipes.GROUP_NAMES) + 1)],
            format_func=lambda groups: str(groups or "None"),
            **setting("groups", recipe.groups, _with_groups),
        )
        if recipe.groups:
            number("Each next group adds to Y", "gap", recipe.gap)
            number("and adds to X1", "shift", recipe.shift)


def _with_count(recipe: Recipe, k: int) -> dict[str, Any]:
    correlation = max(recipe.correlation, recipes.lowest_correlation(k)) if k > 1 else 0.0
    return {"slopes": (*recipe.slopes, *[NEW_SLOPE] * k)[:k], "correlation": correlation}


def _with_slope(place: int, recipe: Recipe, slope: float) -> dict[str, Any]:
    return {"slopes": tuple(slope if other == place else old for other, old in enumerate(recipe.slopes))}


def _with_target(recipe: Recipe, r_squared: float) -> dict[str, Any]:
    return {"noise": populations.noise_for(recipe, r_squared)}


def _with_groups(recipe: Recipe, groups: int) -> dict[str, Any]:
    if not groups:
        return {"groups": 0, "gap": 0.0, "shift": 0.0}
    return {"groups": groups, "gap": recipe.gap if recipe.groups else NEW_GAP}
