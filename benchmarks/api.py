"""The Python API: the median of three calls, in ms."""

import statistics
import timeit
from collections import defaultdict
from collections.abc import Callable

from benchmarks.common import HEADINGS, SIZES, csv_of, print_table
from regression_core import (
    Model,
    Recipe,
    RegressionError,
    Work,
    checks,
    contribution,
    fit,
    generate,
    open_saved,
    predictors,
    read_table,
)
from regression_core.course.repeats import shuffled_f
from regression_core.data.changes import CutIntoGroups, KeepCases, MakeScale, Recode
from regression_core.record import OwnData, Record, saved_bytes
from regression_core.record.data_link import open_link, to_data_link
from regression_core.report import apa, syntax
from regression_core.report.word import word_bytes
from regression_core.results.description import description_table
from tests import files


def median_ms(call: Callable[[], object]) -> float | str:
    try:
        return 1000 * statistics.median(timeit.repeat(call, number=1, repeat=3))
    except RegressionError:
        return "past its limit"


def calls(rows: int, columns: int, seed: int) -> dict[str, Callable[[], object]]:
    content = csv_of(rows, columns, seed)
    dutch = content.replace(b",", b";").replace(b".", b",")
    data = read_table(content, name="survey.csv")
    frame = data.frame
    names = [name for name in frame if name != "score"][:10]
    model = fit(frame, "score", names)
    two = fit(frame, "score", ["region", "v1"])
    asked = Model("score", tuple(names), (1, len(names) - 1), "robust")
    work = Work.open(Record(OwnData(data.name), model=asked), data)
    saved, scale = saved_bytes(work), MakeScale("scale", ("v1", "v2", "v3"), ("v2",), 0, 60, "mean", 2)
    merged = Recode("side", "region", ("north", "east"), ("one", "one"), "category")
    survey_file = files.sav(frame.astype({"region": str}))
    return {
        "`read_table`": lambda: read_table(content, name="survey.csv"),
        "`read_table`, decimal commas": lambda: read_table(dutch, name="survey.csv"),
        "`read_table`, SPSS": lambda: read_table(survey_file, name="survey.sav"),
        "`saved_bytes`": lambda: saved_bytes(work),
        "A link with data, there and back": lambda: open_link(to_data_link(work)),
        "`open_saved`": lambda: open_saved(saved),
        "A scale of three items": lambda: work.changed(scale),
        "A recoding and a cut": lambda: work.changed(merged).changed(CutIntoGroups("band", "v1", (18.0, 22.0))),
        "A variable described by group": lambda: description_table(data, "v1", "region"),
        "A filter": lambda: work.changed(KeepCases(("v1",), (">",), (15.0,))).fit(),
        "`fit`, 1 predictor": lambda: fit(frame, "score", ["v1"]).coefficients,
        "`fit`, up to 10 predictors": lambda: fit(frame, "score", names).coefficients,
        "`contribution`": lambda: contribution(model, "v1"),
        "`predictors.robust`": lambda: predictors.robust(model),
        "`predictors.bootstrap`, 2 predictors": lambda: predictors.bootstrap(two),
        "`predictors.correlation_matrix`": lambda: predictors.correlation_matrix(model),
        "`predictors.hierarchy`, reversed": lambda: predictors.hierarchy(model, asked.in_blocks[::-1]),
        "`predictors.simple_slopes`": lambda: predictors.simple_slopes(data, model, "v1", "region"),
        "`predictors.shares`": lambda: predictors.shares(model),
        "`checks.case_statistics`": lambda: checks.case_statistics(model),
        "`predictors.group_means`": lambda: predictors.group_means(model, "region"),
        "`apa.paragraph`, two blocks, robust": lambda: apa.paragraph(work.fit(), data, asked),
        "`word_bytes`, the same": lambda: word_bytes(work.fit(), data, asked),
        "`r_syntax`, the same": lambda: syntax.r_syntax(work.fit(), data, asked),
        "`generate`, 8 predictors": lambda: generate(Recipe(rows, (1.0,) * 8, seed=seed)),
    }


def run(seed: int) -> None:
    timings = defaultdict(list)
    for size in SIZES:
        for name, call in calls(*size, seed).items():
            timings[name].append(median_ms(call))
    print_table("Python API, ms", HEADINGS, timings)

    model = generate(Recipe(n=200, seed=seed)).fit("y", ["x1"])
    print(f"\n5,000 shuffles at N = 200: {median_ms(lambda: shuffled_f(model, 5_000, seed)):.0f} ms")
