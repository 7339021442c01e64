"""Recipes that each show one thing, read from scenarios.toml."""

import tomllib
from dataclasses import dataclass, replace
from pathlib import Path

from regression_core.simulation.recipes import Recipe


@dataclass(frozen=True)
class Scenario:
    title: str
    story: str
    to_try: str
    recipe: Recipe


SCENARIOS = {
    key: Scenario(**entry | {"recipe": Recipe(**entry["recipe"])})
    for key, entry in tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8")).items()
}


def scenario_of(recipe: Recipe) -> str | None:
    """The key of the scenario whose population this recipe samples, at any N and seed."""
    same = (key for key, s in SCENARIOS.items() if replace(s.recipe, n=recipe.n, seed=recipe.seed) == recipe)
    return next(same, None)
