"""The stage's side of its conversation with Python, without a browser."""

import json

import msgspec

from regression_ui.stage import Layout
from regression_ui.stage.answer import Current, answer


def state_in(session):
    return json.loads(msgspec.json.encode(session.state()))


def message(session, *patches):
    """Gestures made one after the other, before any answer. Each is what it changes in the state, or `keep`."""
    state, gestures = state_in(session), []
    for seq, patch in enumerate(patches, session.seq + 1):
        before, state = state["predictors"], state | patch
        gestures.append({"seq": seq, "state": state, "before": before, "keep": patch.get("keep", False)})
    return json.loads(json.dumps({"edition": session.workspace.edition, "seq": seq, "gestures": gestures}))


def send(session, *patches):
    session.receive(message(session, *patches))


def packed_answer(session, **layout):
    return answer(Current(session, Layout(**layout)))


def body_of(packed):
    return json.loads(packed[4 : 4 + int.from_bytes(packed[:4], "little")])["body"]


def answers(session):
    """The answer and the steps ahead, without their arrays."""
    body = body_of(packed_answer(session))
    pictures, ahead = body.pop("pictures"), body.pop("ahead")
    return [body, *(step | {"picture": pictures[step["picture"]]} for step in ahead)]
