"""The fields of each preparation step. A form gives a function that reads its changes, or says what is lacking."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from itertools import count
from typing import Any

import streamlit as st

from regression_core import Dataset, RegressionError
from regression_core import formatting as fmt
from regression_core.data.changes import Change, CutIntoGroups, KeepCases, MakeScale, Recode, Subtract
from regression_core.data.changes.base import checked_name
from regression_core.data.changes.preparation import MOST_ITEMS, typed_number
from regression_core.data.conditions import COMPARISONS, Condition
from regression_core.data.dataset import Kind
from regression_core.data.reading import parse_number
from regression_core.limits import MAX_GROUPS
from regression_core.results import description
from regression_ui import text

Changes = Callable[[], list[Change]]


@dataclass(frozen=True)
class Fields:
    """Numbers are asked for in text boxes, because a number box drops a decimal comma."""

    data: Dataset
    prefix: str

    def kept(self, *name: object) -> dict[str, Any]:
        """The options of a field that outlasts a look at another tab."""
        return {"key": f"{self.prefix}:{name}", "persist_state": "page"}

    def among(self, *kinds: Kind) -> dict[str, Any]:
        """The options of a list of variables."""
        names = [name for name in self.data.names(*kinds) if not self.data.variables[name].derived]
        return {"options": names, "format_func": text.titles({name: self.data.label(name) for name in names})}

    def variable(self, label: str, *kinds: Kind) -> str | None:
        return st.selectbox(label, index=None, **self.kept(label), placeholder="Choose one", **self.among(*kinds))

    def variables(self, label: str, kind: Kind, hint: str) -> list[str]:
        return st.multiselect(
            label, **self.kept(label), placeholder=hint, max_selections=MOST_ITEMS, wrap=True, **self.among(kind)
        )

    def unused(self, name: str) -> str:
        name = fmt.shortened(" ".join(name.split()), 60)
        taken = {each for other in self.data.variables for each in (other, self.data.label(other))}
        return next(new for number in count(1) if (new := name + f" {number}" * (number > 1)) not in taken)

    def name(self, suggestion: str) -> Callable[[], str]:
        suggestion = self.unused(suggestion)
        typed = st.text_input("Name of the new variable", placeholder=suggestion, **self.kept("name"))
        return lambda: checked_name(typed.strip() or suggestion)


def scale(fields: Fields) -> Changes:
    data = fields.data
    items = fields.variables("Items", "number", "Choose two or more")
    if len(items) < 2:
        return _lacking("Choose at least two items. Answers in words must first be recoded into numbers.")
    st.caption("Tick the items that are worded the other way round, to reverse them.")
    ticks = st.container(horizontal=True)
    reverse = tuple(item for item in items if ticks.checkbox(text.markdown(data.label(item)), **fields.kept("r", item)))
    ends = ["0", "0"]
    if reverse:
        answers, row = data.frame[items][data.included], st.container(horizontal=True)
        seen = {"Lowest possible answer": answers.min().min(), "Highest possible answer": answers.max().max()}
        ends = [row.text_input(label, fmt.exact(value), **fields.kept(label, value)) for label, value in seen.items()]
    row, k = st.container(horizontal=True), len(items)
    score: Any = row.selectbox("Score", ["mean", "sum"], format_func="The {}".format, **fields.kept("score"))
    least = row.selectbox(
        "A case needs",
        range(k, 0, -1),
        format_func=lambda n: f"All {k} answers" if n == k else f"At least {n} of {k}",
        **fields.kept("least", k),
        help="With fewer answers it gets no score. Otherwise a missing item counts as the mean of its answered ones.",
    )
    name = fields.name("Scale")
    return lambda: [
        MakeScale(name(), tuple(items), reverse, typed_number(ends[0]), typed_number(ends[1]), score, least)
    ]


def difference(fields: Fields) -> Changes:
    first, second = fields.variable("Take", "number"), fields.variable("Minus", "number")
    if not (first and second):
        return _lacking("Choose two numbers.")
    name = fields.name(f"{fields.data.label(first)} − {fields.data.label(second)}")
    return lambda: [Subtract(name(), first, second)]


def recode(fields: Fields) -> Changes:
    """Several variables at once, because a questionnaire's items share their answers."""
    data = fields.data
    variables = fields.variables("Categories", "category", "Choose one, or several with the same answers")
    groups = list(dict.fromkeys(group for name in variables for group in data.frame[name].cat.categories))
    if not 0 < len(groups) <= MAX_GROUPS:
        return _lacking(f"Choose categories with at most {MAX_GROUPS} different groups between them.")
    st.caption("The same new name merges groups, and an empty box is missing. Numbers in all boxes give a number.")
    with st.container(key="data-settings-recode"):
        new = {group: st.text_input(text.markdown(group), group, **fields.kept("to", group)) for group in groups}
    kind: Any = (
        "number" if all(parse_number(typed) is not None for typed in new.values() if typed.strip()) else "category"
    )
    suggested = {variable: f"{data.label(variable)} (recoded)" for variable in variables}
    typed_name = fields.name(suggested[variables[0]]) if len(variables) == 1 else None

    def change(variable: str) -> Change:
        old = tuple(data.frame[variable].cat.categories)
        name = typed_name() if typed_name else fields.unused(suggested[variable])
        return Recode(name, variable, old, tuple(new[group] for group in old), kind)

    return lambda: list(map(change, variables))


def cut(fields: Fields) -> Changes:
    if not (variable := fields.variable("Number", "number")):
        return _lacking("Choose a number.")
    st.caption(text.markdown(description.summary(fields.data, variable)))
    typed = st.text_input("A new group starts at", placeholder="Such as 30 50", **fields.kept("points", variable))
    parts = list(filter(None, re.split(r"[\s;]+|,(?![0-9])", typed)))
    name = fields.name(f"{fields.data.label(variable)} (groups)")
    return lambda: [CutIntoGroups(name(), variable, tuple(map(typed_number, parts)))]


def keep(fields: Fields) -> Changes:
    data = fields.data
    if not (variable := fields.variable("Keep cases where", "number", "category")):
        return _lacking("Choose a variable.")
    if data.variables[variable].kind == "category":
        options = list(data.frame[variable].cat.categories)
        groups = tuple(st.multiselect("Is one of", options, **fields.kept("groups", variable), select_all=False))
        return lambda: [KeepCases.of([*data.conditions, Condition(variable, "in", groups=groups)])]
    st.caption(text.markdown(description.summary(data, variable)))
    row = st.container(horizontal=True)
    relation = row.selectbox("Is", list(COMPARISONS), format_func=lambda key: COMPARISONS[key][0], **fields.kept("is"))
    typed = row.text_input("Value", **fields.kept("value", variable))
    return lambda: [KeepCases.of([*data.conditions, Condition(variable, relation, typed_number(typed))])]


def _lacking(sentence: str) -> Changes:
    def refuse() -> list[Change]:
        raise RegressionError(sentence)

    return refuse
