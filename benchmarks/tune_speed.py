"""Time for `tune` on cached files: reading the cache, five folds and the final fit.

The surveys are made up, with more candidates than real pages have, since the search never sees a pixel.
"""

import argparse
import sys
import time
from pathlib import Path

import numpy as np

sys.path.insert(0, str(Path(__file__).parents[1]))

from forgeguard.evaluate.grid import Grid
from forgeguard.evaluate.surveys import Case, FileSurvey
from forgeguard.evaluate.tuning import Plan, tune
from forgeguard.results import Category
from tests.support.labelled import made_up_cases, voting


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--files", type=int, default=200)
    parser.add_argument("--places", type=int, default=8, help="candidates of each category on each page")
    parser.add_argument("--thresholds", type=int, default=9)
    arguments = parser.parse_args()
    categories = [category for category in Category if category is not Category.T8]
    made = made_up_cases(arguments.files, categories=categories, places=arguments.places)
    cached = [(case.label, case.file.model_dump_json()) for case in made]
    grid = Grid(threshold=np.linspace(0.1, 0.99, arguments.thresholds).tolist())
    began, cpu = time.perf_counter(), time.process_time()
    cases = [Case(label, FileSurvey.model_validate_json(text)) for label, text in cached]
    tuned = tune(cases, voting(categories, bias=-4.0), Plan(grid))
    print(
        f"{tuned.grid_points:,} grid points, {len(cases)} files, {len(categories) * arguments.places} candidates a "
        f"page: {time.perf_counter() - began:.1f} s ({time.process_time() - cpu:.1f} s of CPU)"
    )


if __name__ == "__main__":
    main()
