"""A figure with sliders that move it while they are held. Streamlit's own slider reports only on release."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from html import escape
from itertools import product
from pathlib import Path

import streamlit as st

from regression_core.course.study import Study
from regression_ui.figures.lesson_sketches import Drawing

_mount = st.components.v2.component(
    "lesson_figure",
    html='<div class="live-sliders"></div><div class="live-body"></div>',
    js=Path(__file__).with_suffix(".js").read_text(encoding="utf-8"),
    isolate_styles=False,
)


@dataclass(frozen=True)
class Slider:
    label: str
    stops: Mapping[str, float]  # each as it is printed, and its value
    start: float

    def html(self) -> str:
        values, name = list(self.stops.values()), escape(self.label)
        track = f'type="range" min="0" max="{len(values) - 1}" value="{values.index(self.start)}"'
        return f'<label><span>{name}</span><input {track} aria-label="{name}"><b></b></label>'


def show_live(
    key: str,
    drawings: Sequence[Drawing],
    sliders: Sequence[Slider],
    study_at: Callable[..., Study],
    formulas: Callable[[Study], str],
) -> None:
    """Sends a frame for every position of the sliders. `study_at` takes a value for each slider."""
    frames = []
    for stops in product(*(slider.stops for slider in sliders)):
        study = study_at(*(slider.stops[stop] for slider, stop in zip(sliders, stops, strict=True)))
        frames.append({"stops": stops, "parts": [*(drawing.moving(study) for drawing in drawings), formulas(study)]})
    figure = "".join(each.sketch.html(f'{each.still}<g class="moving"></g>', each.description) for each in drawings)
    body = f'<div class="live-figure">{figure}</div>' + bool(sliders) * '<div class="lesson-formulas moving"></div>'
    _mount(key=key, data={"body": body, "sliders": "".join(map(Slider.html, sliders)), "frames": frames})
