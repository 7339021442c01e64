"""An example's first scatterplot and its line, small enough for a card."""

from functools import cache

import numpy as np

from regression_core.data.examples import EXAMPLES, load_example
from regression_ui import theme
from regression_ui.templates import render

WIDTH, HEIGHT, MARGIN = 168, 120, 9


@cache
def thumbnail(key: str) -> str:
    """As SVG."""
    data, example = load_example(key), EXAMPLES[key]
    cases = data.fit(example.outcome, [example.predictor]).cases
    x = data.frame.loc[cases.index, example.predictor].to_numpy()
    heights = cases[["observed", "fitted"]].to_numpy()
    across = np.interp(x, (x.min(), x.max()), (MARGIN, WIDTH - MARGIN)).round().astype(int)
    observed, fitted = (
        np.interp(heights, (heights.min(), heights.max()), (HEIGHT - MARGIN, MARGIN)).round().astype(int).T
    )
    return render(
        "sections/data/thumbnail.svg.jinja",
        size=(WIDTH, HEIGHT),
        dots=list(zip(across, observed, strict=True)),
        line=[(across[end], fitted[end]) for end in (x.argmin(), x.argmax())],
        theme=theme,
    )
