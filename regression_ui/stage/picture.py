"""A picture is everything that the stage shows of one fit: its scene, its numbers and its words."""

from dataclasses import dataclass, replace

import numpy as np

from regression_core import Dataset, Fit, Model
from regression_core import formatting as fmt
from regression_core.arrays import Floats, Integers
from regression_core.data.model_rules import concerns
from regression_core.fitting.comparison import Comparison
from regression_core.fitting.own_line import is_simple, own_line
from regression_core.results import wording
from regression_ui.figures.scene import Line, Scene, decimals_on
from regression_ui.figures.views import ViewName, axis_choices, placing_of
from regression_ui.stage.chance import Chance, chance_of
from regression_ui.stage.parts import Overlap, Part, parts_of

EQUATION_TERMS = 8
FARTHEST_LINE = 1e100  # its squares must stay finite


@dataclass(frozen=True)
class Words:
    equation: str
    summary: str
    cases: str
    left_out: str
    concerns: str


@dataclass(frozen=True)
class Decimals:
    x: int
    y: int
    depth: int


@dataclass(frozen=True)
class Sums:
    """What preview.js works from."""

    n: int
    df_model: int
    total: float
    residual: float
    model: float


@dataclass(frozen=True)
class SimpleLine:
    """With one numeric predictor on the axis, three more numbers let a point move in any direction."""

    mean_x: float
    ss_x: float
    slope: float


@dataclass(frozen=True)
class Ghost:
    """The fit without the what-if edits."""

    scene: Scene | None  # None if it does not fit on the same axis
    r2: str


@dataclass(frozen=True)
class StudentsLine:
    b0: float
    b1: float
    minimum: float  # of SSr
    best: Scene


@dataclass(frozen=True)
class Range:
    min: float
    max: float
    step: float


@dataclass(frozen=True)
class Position:
    """Where the sliders stand."""

    n: int
    seed: int
    slopes: tuple[float, ...]
    noise: float
    correlation: float


@dataclass(frozen=True)
class Stop:
    value: float
    picture: "Picture | None"  # None if that would take too long to prepare


@dataclass(frozen=True)
class Slides:
    recipe: Position
    slope_labels: list[str]
    slopes: list[Range]
    noise: Range
    sizes: list[Stop]
    correlations: list[Stop]
    # Each of these has an entry for how it is now, one per unit of each slope, and one per unit of noise.
    mean: list[float]
    observed: list[Floats]
    fitted: list[Floats]
    coordinates: list[Floats]
    line: list[Floats] | None
    true_line: list[Floats] | None
    total: list[list[float]]
    residual: list[list[float]]


@dataclass(frozen=True)
class Basis:
    """A fit's orthonormal basis, from which preview.js moves a case up or down."""

    cases: Floats  # (drawn cases, k)
    line: Floats | None  # (the line's points, k)
    coordinates: Floats  # (k,)


@dataclass(frozen=True)
class Lever:
    """A predictor along which an added case reaches any predicted value."""

    variable: str
    slope: float
    values: Floats


@dataclass(frozen=True)
class Against:
    """The simpler model that stands in for the mean."""

    before: float  # its SSr
    df: int  # the slopes that it lacks
    words: str
    basis: Basis | None = None


@dataclass(frozen=True)
class Picture:
    scene: Scene
    numbers: dict[str, str]  # by their `data-number` in stage.html
    words: Words
    own_view: ViewName
    axes: list[str]
    decimals: Decimals
    sums: Sums
    simple: SimpleLine | None
    parts: list[Part]
    chance: Chance | None
    against: Against | None
    # The rest is sent only for the model in use.
    overlaps: list[Overlap] | None = None
    basis: Basis | None = None  # when there is no `simple`
    lever: Lever | None = None
    names: list[str] | None = None  # of the drawn cases
    ghost: Ghost | None = None
    own: StudentsLine | None = None
    sliders: Slides | None = None


@dataclass(frozen=True)
class Problem:
    """In place of a picture: why the model cannot be fitted."""

    problem: str


def picture_of(model: Fit, data: Dataset, scene: Scene, against: Comparison | None = None) -> Picture:
    sums = {"total": model.ss_total, "residual": model.ss_residual, "model": model.ss_model}
    numbers = {name: fmt.sum_of_squares(value, model.ss_total) for name, value in sums.items()} | {
        "r2": fmt.bounded(model.r_squared),
        "f": fmt.fixed(model.f_ratio),
        "p": "" if model.p_value is None else fmt.p_statement(model.p_value),
        "dfModel": str(model.df_model),
        "dfResidual": str(model.df_residual),
    }
    if against:
        numbers |= {
            "before": scene.sums["total"],
            "gain": scene.sums["model"],
            "r2Change": fmt.bounded(against.r_squared_change),
            "fChange": fmt.fixed(against.f_change),
            "pChange": "" if against.p_value is None else fmt.p_statement(against.p_value),
            "dfChange": str(against.df_change),
        }
    df_tested = against.df_change if against else model.df_model
    words = Words(
        equation=wording.equation(model, EQUATION_TERMS),
        summary=wording.summary(model),
        cases=wording.cases_used(model, data),
        left_out=" ".join(wording.left_out_predictors(model)),
        concerns=" ".join(concerns(data, Model(model.outcome, model.predictors))),
    )
    depth_axis = scene.depth.axis if scene.depth else scene.x_axis
    return Picture(
        scene=scene,
        numbers=numbers,
        words=words,
        own_view=placing_of(model, data).view,
        axes=axis_choices(model, data),
        decimals=Decimals(*(decimals_on(axis, 3) for axis in (scene.x_axis, scene.y_axis, depth_axis))),
        sums=Sums(model.n, model.df_model, model.ss_total, model.ss_residual, model.ss_model),
        simple=_simple_line(model, scene),
        parts=parts_of(model),
        chance=chance_of(df_tested, model.df_residual) if df_tested and not model.is_perfect else None,
        against=_against(against) if against else None,
    )


def _against(step: Comparison) -> Against:
    names = fmt.listing((wording.brief(step.simpler.label(name), 30) for name in step.simpler.predictors), 3)
    words = f"In dashes: the simpler model, with only {names}. It takes the mean's place, so these are not SSt and SSm."
    return Against(step.simpler.ss_residual, step.df_change, words)


def _simple_line(model: Fit, scene: Scene) -> SimpleLine | None:
    if not (is_simple(model) and scene.shape == "straight") or scene.simpler:
        return None
    parts = model.decomposition
    return SimpleLine(float(parts.means[0]), float(parts.lengths[0]) ** 2, float(model.slopes[0]))


def drawn_in(model: Fit, scene: Scene) -> Integers:
    """Where the scene's cases are in the fit's arrays."""
    return np.searchsorted(model.rows.to_numpy(), scene.rows)


def _first_guess(model: Fit) -> tuple[float, float]:
    """A level line above the mean. On the mean itself SSm + SSr would equal SSt by coincidence."""
    return model.mean + 0.5 * (model.ss_total / model.n) ** 0.5, 0.0


def with_own_line(picture: Picture, model: Fit, line: tuple[float, float] | None) -> Picture:
    """The same picture around the student's line, without R², F or p."""
    best = picture.scene
    ends = np.array([best.x_axis.low, best.x_axis.high])
    b0, b1 = line if line and np.abs(line[0] + line[1] * ends).max() < FARTHEST_LINE else _first_guess(model)
    own = own_line(model, b0, b1)
    sums = {
        "total": model.ss_total,
        "residual": own.ss_residual,
        "model": own.ss_model,
        "excess": own.excess,
        "gap": own.gap,
        "both": own.ss_model + own.ss_residual,
    }
    numbers = {name: fmt.sum_of_squares(value, model.ss_total) for name, value in sums.items()}
    return replace(
        picture,
        scene=replace(best, fitted=b0 + b1 * best.x, line=Line(ends, b0 + b1 * ends), sums=numbers),
        numbers=numbers | {"b0": fmt.number(b0), "b1": fmt.number(b1)},
        sums=replace(picture.sums, residual=own.ss_residual, model=own.ss_model),
        parts=[],
        chance=None,
        own=StudentsLine(b0, b1, model.ss_residual, best),
    )
