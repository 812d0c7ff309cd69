"""The values that tuning tries."""

from collections.abc import Mapping
from itertools import combinations, product
from pathlib import Path
from typing import Annotated, Literal

import numpy as np
import yaml
from pydantic import Field, ValidationError

from forgeguard.config import Config, Section
from forgeguard.errors import UsageError
from forgeguard.evaluate.labels import mistakes_in
from forgeguard.geometry import Array
from forgeguard.results import Category

_MOST_WEIGHTS_MOVED = 2


class Axes(Section):
    k: list[Annotated[float, Field(ge=0)]] = Field(default=[1, 1.5, 2, 2.5, 3, 4], max_length=50)
    threshold: list[Annotated[float, Field(ge=0, le=1)]] = Field(
        default=[*(step / 20 for step in range(4, 20)), 0.98, 0.99], max_length=1000
    )
    # Above 0, since a voter with no weight is not computed, which changes the candidates themselves.
    weight_factors: list[Annotated[float, Field(gt=0)]] = Field(default=[0.5, 0.75, 1.5, 2], max_length=12)

    def weights(self, start: Array, movable: Array) -> Array:
        """`start`, then with one and then two of its movable weights scaled, so that a tie goes to the least change."""
        factors = sorted(set(self.weight_factors) - {1}, key=lambda factor: abs(np.log(factor)))
        rows = [start]
        for count in range(1, _MOST_WEIGHTS_MOVED + 1):
            for moved, by in product(combinations(np.flatnonzero(movable), count), product(factors, repeat=count)):
                rows.append(start.copy())
                rows[-1][list(moved)] = [tidy(start[voter] * factor) for voter, factor in zip(moved, by, strict=True)]
        return np.array(rows)


class Grid(Axes):
    grid_version: Literal[1] = 1
    categories: dict[Category, Axes] = {}

    def of(self, category: Category) -> Axes:
        """An axis that the category leaves out is the whole grid's."""
        own = self.categories.get(category, Axes())
        return self.model_copy(update=own.model_dump(exclude_unset=True))


def load_grid(path: Path | None) -> Grid:
    try:
        return Grid.model_validate(yaml.safe_load(path.read_bytes()) or {}) if path else Grid()
    except ValidationError as error:
        raise UsageError(f"{path}: {mistakes_in(error)}") from None
    except (OSError, ValueError, yaml.YAMLError) as error:
        raise UsageError(f"cannot read the grid {path}: {' '.join(str(error).split())}") from None


def with_settings(
    config: Config, category: Category, numbers: Mapping[str, float], weights: Mapping[str, float] | None = None
) -> Config:
    """`numbers` are any of k, bias and threshold; `weights` are by voter."""
    old = config.categories[category]
    moved = {name: old.voters[name].model_copy(update={"weight": float(w)}) for name, w in (weights or {}).items()}
    new = old.model_copy(update={name: float(n) for name, n in numbers.items()} | {"voters": old.voters | moved})
    return config.model_copy(update={"categories": config.categories | {category: new}})


def tidy(number: float) -> float:
    """Short enough to read in a config."""
    return float(f"{number:.4g}")
