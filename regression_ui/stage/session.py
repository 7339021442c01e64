"""What Python remembers about one stage besides its workspace."""

from dataclasses import dataclass, field, replace
from secrets import token_hex

import msgspec

from regression_core import Recipe, RegressionError
from regression_ui.stage import gestures
from regression_ui.stage.gestures import Envelope, Message, State
from regression_ui.state.workspace import Workspace

UNREADABLE = "That change could not be read, so nothing has changed. If it happens again, reload the page."


@dataclass(eq=False)
class StageSession:
    workspace: Workspace
    key: str = ""  # of the stage on its page
    token: str = field(default_factory=lambda: token_hex(4))  # another one tells the stage of a restart
    seq: int = 0  # the number of the newest gesture taken
    context: int = 0  # this and `first` are the stage's own: see State
    first: tuple[str, ...] = ()
    has_spoken: bool = False  # and so has its code already
    near: bool = False  # see Gesture
    held: frozenset[str] = frozenset()  # see Message
    anchor: Recipe | None = None  # the recipe when the sliders opened; it sets their ranges

    def state(self) -> State:
        return gestures.state_of(self.workspace.work, self.context, self.first)

    def receive(self, sent: object) -> None:
        """Takes the new gestures in a message, unless they were meant for work that has been replaced."""
        try:
            envelope = msgspec.convert(sent, Envelope)
            if envelope.seq <= self.seq or envelope.edition != self.workspace.edition:
                return
            taken, self.seq = self.seq, envelope.seq
            message = msgspec.convert(sent, Message)
        except msgspec.ValidationError:
            self._say(UNREADABLE)
            return

        notice, self.held = "", message.held
        for gesture in message.gestures:
            if gesture.seq <= taken:
                continue
            self.context, self.first, self.near = gesture.state.context, gesture.state.first, gesture.near
            try:
                work = gestures.after(gesture, self.workspace.work)
            except RegressionError as error:
                notice = str(error)
                continue
            self.workspace.take(work, from_stage=True)
            notice = work.notice or notice
        self._say(notice)

    def _say(self, notice: str) -> None:
        if notice != self.workspace.work.notice:
            self.workspace.take(replace(self.workspace.work, notice=notice), from_stage=True)
