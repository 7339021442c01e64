"""Which parts of the stage a page shows."""

from dataclasses import dataclass
from typing import Literal, get_args

Panel = Literal["total", "residual", "model"]
Step = Literal["data", "mean", "sst", "line", "ssr", "ssm", "r2", "f"]
ToolButton = Literal[
    "tour", "squares", "own-line", "add", "sliders", "axis", "against", "lecture", "keep", "share", "save"
]


@dataclass(frozen=True)
class Layout:
    """The defaults are the Lab. A lesson shows less."""

    panels: tuple[Panel, ...] = ("total", "residual", "model")
    chips: bool = True
    results: bool = True  # the card with the equation, the bar of shares, R² and F
    reveal: Step = "f"  # what comes after this step is not shown yet
    tools: tuple[ToolButton, ...] = get_args(ToolButton)
    movable: bool = True  # whether points can be dragged
    tells_best_line: bool = True  # whether a student who fits a line may reveal the best one
    fills_window: bool = True
    tour_seen: bool = False  # once it is, "Show me" is offered less loudly
