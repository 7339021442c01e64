"""An exercise's figures as SVG, so that the screen and the printed worksheet show the same picture."""

import html

import numpy as np

from regression_core import formatting as fmt
from regression_core.arrays import Floats
from regression_core.exercises import Pieces, Plot
from regression_core.exercises.rounding import plain
from regression_core.fitting.sums import Anova
from regression_ui.figures.scene import PANELS, Scene, scene_of

WIDTH, HEIGHT = 360, 240
LEFT, RIGHT, TOP, BOTTOM = 46, WIDTH - 6, 6, HEIGHT - 40
BAR_HEIGHT, BAR_ROW = 34, 72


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
    parts = [_line(LEFT, BOTTOM, RIGHT, BOTTOM, "grid")]
    for value, label in scene.y_axis.ticks:
        level = float(up(value))
        parts += [_line(LEFT, level, RIGHT, level, "grid"), _text(LEFT - 6, level + 4, label, "end")]
    parts += [_text(float(across(value)), BOTTOM + 16, label) for value, label in scene.x_axis.ticks]
    parts.append(_text((LEFT + RIGHT) / 2, HEIGHT - 5, scene.x_axis.title.capitalize()))
    parts.append(f'<g transform="rotate(-90)">{_text(-(TOP + BOTTOM) / 2, 12, scene.y_axis.title.capitalize())}</g>')

    if panel:
        start, end = {"total": (mean, y), "residual": (fitted, y), "model": (mean, fitted)}[panel]
        parts += [_line(x[i], start[i], x[i], end[i], panel) for i in (range(len(x)) if case is None else [case])]
    if panel in ("total", "model"):
        parts.append(_line(LEFT, mean[0], RIGHT, mean[0], "mean"))
    if panel != "total" and scene.line:
        (x1, x2), (y1, y2) = across(scene.line.x), up(scene.line.y)
        parts.append(_line(x1, y1, x2, y2, "fit"))
    dot = "faint" if panel == "model" else "dot"
    parts += [_circle(*place, 4 if len(x) < 20 else 2.8, dot) for place in zip(x, y, strict=True)]
    if case is not None:
        parts.append(_circle(x[case], y[case], 9, "ring"))
    about = f"{scene.y_axis.title} against {scene.x_axis.title}, for {fmt.count(len(x), 'case')}"
    return _svg(parts, HEIGHT, f"Scatterplot of {about}. {PANELS[panel][1] if panel else 'With the line'}.")


def _pieces(model: Anova) -> str:
    in_shares = model.ss_total == 1
    bars = (
        ("model", "R²" if in_shares else "SSm", model.ss_model, model.df_model),
        ("residual", "1 − R²" if in_shares else "SSr", model.ss_residual, model.df_residual),
    )
    scale = WIDTH / max(model.ss_model, model.ss_residual)
    parts, labels = [], []
    for row, (colour, name, total, df) in enumerate(bars):
        top, width = row * BAR_ROW + 24, scale * total / df
        whole, piece = (
            (fmt.bounded(total, 2), fmt.bounded(total / df, 4)) if in_shares else (plain(total), plain(total / df))
        )
        labels.append(f"{name} = {whole}: {fmt.count(df, 'piece')} of {piece}")
        parts.append(_text(0, top - 8, labels[-1], "start", colour))
        parts += [
            f'<rect class="{colour}{" faint" if i else ""}" x="{i * width:.1f}" y="{top}" '
            f'width="{width - min(1.5, width / 4):.1f}" height="{BAR_HEIGHT}"/>'
            for i in range(df)
        ]
    return _svg(parts, BAR_ROW + 26 + BAR_HEIGHT, ". ".join(labels))


def _svg(parts: list[str], height: int, description: str) -> str:
    return (
        f'<svg viewBox="0 0 {WIDTH} {height}" role="img" aria-label="{html.escape(description)}">{"".join(parts)}</svg>'
    )


def _line(x1: float, y1: float, x2: float, y2: float, style: str) -> str:
    return f'<line class="{style}" x1="{x1:.1f}" y1="{y1:.1f}" x2="{x2:.1f}" y2="{y2:.1f}"/>'


def _circle(x: float, y: float, radius: float, style: str) -> str:
    return f'<circle class="{style}" cx="{x:.1f}" cy="{y:.1f}" r="{radius}"/>'


def _text(x: float, y: float, content: str, anchor: str = "middle", style: str = "axis") -> str:
    return f'<text class="{style}" x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}">{html.escape(content)}</text>'
