"""What the stage sends, and what each gesture does to the student's work.

A gesture is the stage's whole state after it. A message holds every gesture that has had no answer yet, so none is
lost with an earlier message and each is an undo step of its own.
"""

from dataclasses import replace
from typing import Annotated

from msgspec import Meta, Struct, structs

from regression_core import Model, RegressionError, Work
from regression_core import formatting as fmt
from regression_core.data.derived import DerivedKind
from regression_core.data.what_if import WhatIf
from regression_core.formatting import rows_text
from regression_core.record.record import Tool
from regression_core.record.sources import data_of
from regression_ui.server import memory

MOST_UNANSWERED = 1_000
MOST_HELD = 200


class Settings(Struct, frozen=True):
    """The part of a recipe that the sliders change."""

    n: int
    slopes: tuple[float, ...]
    noise: float
    seed: int
    correlation: float


class State(Struct, frozen=True, kw_only=True, rename="camel"):
    context: int  # the stage counts its changes other than to the predictors, and gets the count back
    first: tuple[str, ...]  # the chips in view, which are answered ahead first
    outcome: str
    predictors: tuple[str, ...]
    axis: str
    squares: bool
    tool: Tool
    lecture: bool
    own_line: tuple[float, float] | None
    recipe: Settings | None
    what_if: WhatIf
    seen: WhatIf  # the edits that the picture was drawn from, which set a centred or standardised axis
    turn: tuple[float, float] | None
    against: bool


class Gesture(Struct, frozen=True):
    seq: int
    state: State
    before: tuple[str, ...] | None = None  # the predictors that the stage showed; None takes the state literally
    keep: bool = False  # whether the what-if edits so far become changes to the data
    near: bool = False  # whether answers reach the stage quickly
    term: tuple[DerivedKind, Annotated[tuple[str, ...], Meta(min_length=1)]] | None = None  # to make, and its sources


class Envelope(Struct, frozen=True):
    edition: str  # of the workspace that the gestures were meant for
    seq: int  # of the last one


class Message(Envelope, frozen=True):
    gestures: Annotated[tuple[Gesture, ...], Meta(max_length=MOST_UNANSWERED)]
    held: Annotated[frozenset[str], Meta(max_length=MOST_HELD)] = frozenset()  # the names of pictures that it has


def state_of(work: Work, context: int = 0, first: tuple[str, ...] = ()) -> State:
    view, recipe = work.view, work.record.recipe
    return State(
        context=context,
        first=first,
        outcome=work.model.outcome,
        predictors=work.model.predictors,
        axis=view.axis,
        squares=view.squares,
        tool=view.tool,
        lecture=view.lecture,
        own_line=view.own_line,
        recipe=Settings(recipe.n, recipe.slopes, recipe.noise, recipe.seed, recipe.correlation) if recipe else None,
        what_if=view.what_if,
        seen=view.what_if,
        turn=view.turn,
        against=view.against,
    )


def after(gesture: Gesture, work: Work) -> Work:
    state, work = gesture.state, replace(work, notice="")
    work = work.with_what_if_kept() if gesture.keep else _regenerated(work, state.recipe)
    ruled = work.with_model(_wanted(gesture, work.model))
    view = replace(
        ruled.view,
        axis=state.axis,
        squares=state.squares,
        tool=state.tool,
        lecture=state.lecture,
        own_line=state.own_line,
        what_if=_at_source(state, work),
        turn=state.turn,
        against=state.against,
    )
    notices = (work.notice, ruled.notice, _blocks(ruled) if ruled.model.predictors != work.model.predictors else "")
    work = replace(ruled, notice=" ".join(filter(None, notices))).with_view(view)
    if gone := _beyond_filter(work, {row for row, _, _ in set(view.what_if.moved) - set(ruled.view.what_if.moved)}):
        work = replace(work, notice=gone)
    return work.with_term(*gesture.term) if gesture.term else work


def _beyond_filter(work: Work, moved: set[int]) -> str:
    """Why a case that was just moved or added is not drawn, if that is so."""
    for condition in work.data.conditions:
        cases = work.shown.frame.loc[sorted(moved)]
        if rows := cases.index[~condition.met_by(cases)].tolist():
            return f"You keep only the cases where {condition.in_words(work.data.label)}, so not {rows_text(rows)}."
    return ""


def _blocks(work: Work) -> str:
    """The chips do not show the blocks, yet moving one may change them."""
    blocks = (fmt.listing(map(work.data.label, block), 3) for block in work.model.in_blocks if work.model.blocks)
    return " ".join(f"Block {number}: {names}." for number, names in enumerate(blocks, 1))


def _regenerated(work: Work, settings: Settings | None) -> Work:
    if not (settings and (now := work.record.recipe)):
        return work
    recipe = replace(now, **structs.asdict(settings))
    return work if recipe == now else work.with_recipe(recipe, data_of(recipe, {}, memory.check_room))


def _wanted(gesture: Gesture, model: Model) -> Model:
    """What the rules did to an earlier gesture stands, though the stage had not heard of it yet."""
    names = list(gesture.state.predictors)
    if (shown := gesture.before) is not None:
        names = [name for name in names if name in model.predictors or name not in shown]
        for place, name in enumerate(model.predictors):
            if name not in shown and name not in names:
                names.insert(place, name)
    return replace(model.with_predictors(names), outcome=gesture.state.outcome)


def _at_source(state: State, work: Work) -> WhatIf:
    along = {name for _, name, _ in state.what_if.moved}
    if not along <= set(work.data.names("number")):
        raise RegressionError("A case can move only along a number in these data.")
    if not any(work.data.variables[name].derived for name in along):
        return state.what_if
    return state.what_if.at_source(state.seen.applied_to(work.data))
