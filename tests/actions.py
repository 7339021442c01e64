"""Random things that a student may do to their work."""

from dataclasses import replace

import pandas as pd

from regression_core import Recipe, generate
from regression_core.data.changes import (
    AddRow,
    CutIntoGroups,
    Derive,
    EditCells,
    KeepCases,
    LeaveOut,
    MakeScale,
    MissingCodes,
    MissingGroups,
    Recode,
    RemovePrepared,
    Rename,
    SetKind,
    SetReference,
    Subtract,
)
from regression_core.data.conditions import Condition
from regression_core.data.what_if import WhatIf
from regression_core.record import Record


def any_change(chance, data):
    name, other = chance.sample(list(data.variables), 2)
    column = data.frame.get(name, pd.Series([0.0])).dropna()
    value = chance.choice(column.tolist() or [0.0])
    new, number = f"new {chance.randint(1, 4)}", value if isinstance(value, float) else 0.0
    condition = Condition(name, "in", groups=(value,)) if isinstance(value, str) else Condition(name, "!=", number)
    return chance.choice(
        [
            lambda: SetKind(name, chance.choice(["number", "category"])),
            lambda: SetReference(name, str(value)),
            lambda: MissingGroups(name, (str(value),)),
            lambda: MissingCodes.typed(data, name, str(value)),
            lambda: Rename.of(data, name, chance.choice(["=1+1", "<b>x</b>", other, f"{other}²", f"{name}!"])),
            lambda: Derive(chance.choice(["square", "log", "centred"]), (name,)),
            lambda: Derive("interaction", (name, other)),
            lambda: LeaveOut((chance.randint(1, 32),)),
            AddRow,
            lambda: MakeScale(new, (name, other), (other,), -1e4, 1e4, chance.choice(["mean", "sum"]), 1),
            lambda: Subtract(new, name, other),
            lambda: Recode(new, name, (str(value),), ("1",), chance.choice(["category", "number"])),
            lambda: CutIntoGroups(new, name, (number,)),
            lambda: KeepCases.of([*data.conditions[1:], condition]),
            lambda: RemovePrepared(name),
        ]
    )()


def any_action(chance, workspace):
    """Raises RegressionError if the app would refuse it."""
    work = workspace.work
    data, model, view = work.data, work.model, work.view
    name, number, row = chance.choice(data.names()), chance.choice(data.names("number")), chance.randint(1, 20)
    toggled = [other for other in model.predictors if other != name] + [name] * (name not in model.predictors)
    what_if = WhatIf(((row, model.outcome, chance.uniform(1, 9)),), (), (row + 1,))
    recipe = Recipe(chance.randint(25, 40), (1.0, -2.0), 2.0, chance.randint(1, 99), groups=3, gap=1.0)
    kind = chance.choice(["square", "log", "centred", "standardised"])
    actions = {
        (lambda: workspace.change(any_change(chance, data))): 5,
        (lambda: workspace.change(EditCells((row,), (number,), ("4,5",)))): 1,
        (lambda: workspace.set_predictors(toggled)): 6,
        (lambda: workspace.set_model(replace(model, outcome=number))): 1,
        (lambda: workspace.set_model(model.with_blocks([model.predictors[1:], model.predictors[:1]]))): 2,
        (lambda: workspace.set_model(replace(model, interval=chance.choice(["usual", "robust"])))): 1,
        (lambda: workspace.take(work.with_term(kind, [number]))): 2,
        (lambda: workspace.take(work.with_term("interaction", [name, number]))): 1,
        (lambda: workspace.set_view(replace(view, squares=not view.squares, axis=f"x:{name}"))): 1,
        (lambda: workspace.set_view(replace(view, against=not view.against, turn=(row * 9.0, 10.0)))): 1,
        (lambda: workspace.set_view(replace(view, what_if=what_if.at_source(work.shown)))): 2,
        (lambda: workspace.take(work.with_what_if_kept())): 2,
        (lambda: workspace.take(work.without_changes())): 0.5,
        (lambda: workspace.take(work.with_recipe(recipe, generate(recipe)))): 1 if work.record.recipe else 0,
        (lambda: workspace.open(Record(chance.choice(["exam", "penguins", recipe])))): 0.5,
    }
    chance.choices(list(actions), list(actions.values()))[0]()
