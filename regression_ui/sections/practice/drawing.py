"""An exercise's figures as SVG, so that the screen and the printed worksheet show the same picture."""

import numpy as np

from regression_core import formatting as fmt
from regression_core.arrays import Floats
from regression_core.exercises import Pieces, Plot
from regression_core.fitting.sums import Anova
from regression_ui.figures.scene import PANELS, Scene, scene_of
from regression_ui.templates import render

WIDTH, HEIGHT = 360, 240
LEFT, RIGHT, TOP, BOTTOM = 46, WIDTH - 6, 6, HEIGHT - 40


def figure_html(figure: Plot | Pieces) -> str:
    if isinstance(figure, Pieces):
        return f'<div class="practice-figure">{_pieces(figure.model)}</div>'
    scene = scene_of(figure.model, figure.data)
    if figure.show != "sums":
        panel = "residual" if figure.show == "residuals" else None
        return f'<div class="practice-figure">{_scatter(scene, panel, figure.case)}</div>'
    panels = (
        f'<div><b class="{panel}">{symbol}</b> <small>{title}</small>{_scatter(scene, panel)}</div>'
        for panel, (symbol, title) in PANELS.items()
    )
    return f'<div class="practice-figure three">{"".join(panels)}</div>'


def _scatter(scene: Scene, panel: str | None, case: int | None = None) -> str:
    """The cases and the line, with one panel's distances: those of all cases, or of the one that is ringed."""

    def across(values: Floats | float) -> Floats:
        return np.asarray(np.interp(values, (scene.x_axis.low, scene.x_axis.high), (LEFT, RIGHT)))

    def up(values: Floats | float) -> Floats:
        return np.asarray(np.interp(values, (scene.y_axis.low, scene.y_axis.high), (BOTTOM, TOP)))

    x, y, fitted = across(scene.x + scene.nudge), up(scene.observed), up(scene.fitted)
    mean = np.full(len(x), up(scene.mean))
    distances = []
    if panel:
        start, end = {"total": (mean, y), "residual": (fitted, y), "model": (mean, fitted)}[panel]
        distances = [(x[i], start[i], x[i], end[i]) for i in (range(len(x)) if case is None else [case])]
    about = f"{scene.y_axis.title} against {scene.x_axis.title}, for {fmt.count(len(x), 'case')}"
    return render(
        "sections/practice/scatter.svg.jinja",
        description=f"Scatterplot of {about}. {PANELS[panel][1] if panel else 'With the line'}.",
        frame=(WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM),
        scene=scene,
        across=across,
        up=up,
        panel=panel,
        distances=distances,
        dots=list(zip(x, y, strict=True)),
        ringed=case,
    )


def _pieces(model: Anova) -> str:
    in_shares = model.ss_total == 1
    bars = (
        ("model", "R²" if in_shares else "SSm", model.ss_model, model.df_model),
        ("residual", "1 − R²" if in_shares else "SSr", model.ss_residual, model.df_residual),
    )
    scale = WIDTH / max(model.ss_model, model.ss_residual)
    rows = []
    for colour, name, total, df in bars:
        whole, piece = (
            (fmt.bounded(total, 2), fmt.bounded(total / df, 4))
            if in_shares
            else (fmt.by_hand(total), fmt.by_hand(total / df))
        )
        label = f"{name} = {whole}: {fmt.count(df, 'piece')} of {piece}"
        rows.append({"colour": colour, "label": label, "pieces": df, "piece_width": scale * total / df})
    return render("sections/practice/pieces.svg.jinja", width=WIDTH, bars=rows)
