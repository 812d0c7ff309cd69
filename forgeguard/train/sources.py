"""Genuine pages to train on: the user's, and generated ones."""

from collections import Counter
from collections.abc import Sequence

import cv2
import numpy as np
from numpy.random import Generator

from forgeguard.batch.inputs import find_inputs
from forgeguard.errors import NotExamined, Unreadable, UsageError
from forgeguard.geometry import Array
from forgeguard.page.ink import ink
from forgeguard.page.network_input import reduced
from forgeguard.page.origin import Origin, origin
from forgeguard.synth.edits import Sheet
from forgeguard.synth.originals import UserPage, find_user_pages, opened
from forgeguard.train.generated import generated_sheet
from forgeguard.train.plan import Plan, Tracker

_PAGES_PER_FILE = 3


def sheets_for(plan: Plan, rng: Generator, track: Tracker) -> tuple[list[Sheet], list[str]]:
    """The pages, and for each its group: the folder that it came from, or the kind of simulated device."""
    pages, problems = find_user_pages(plan.sources, plan.out) if plan.sources else ([], [])
    pages = [page for page in pages if page.number <= _PAGES_PER_FILE]
    grouped = []
    for page in track(pages, "Reading", len(pages), "pages"):
        try:
            grouped.append((user_sheet(page, rng), str(page.path.parent)))
        except (Unreadable, NotExamined) as error:
            problems.append(f"Left out page {page.number} of {page.path}: {error}")
    for problem in problems:
        plan.tell(problem)
    if plan.sources and not grouped:
        raise UsageError("--from holds no PDF or image that can be read.")
    grouped += [generated_sheet(rng) for _ in track(range(plan.generated), "Generating", plan.generated, "pages")]
    if not any(sheet.lines for sheet, _ in grouped):
        raise UsageError("There is no page with text to train on. Give --from, or --generated above 0.")
    return [sheet for sheet, _ in grouped], [group for _, group in grouped]


def user_sheet(wanted: UserPage, rng: Generator) -> Sheet:
    """The page as the localiser would see it."""
    with opened(wanted.path, wanted.number) as page:
        rgb, _ = reduced(page.rgb, page.view(ink).text_height)
        if page.source.made_of != "image":  # people export and screenshot PDFs at every size
            scale = rng.uniform(0.35, 0.8)
            rgb = cv2.resize(rgb, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
        return Sheet.of(rgb, digital=page.view(origin) in (Origin.DIGITAL, Origin.MIXED))


def signatures_for(plan: Plan) -> list[Array]:
    files = find_inputs([plan.signatures], plan.out)[0] if plan.signatures else []
    pictures = [cv2.imread(found.source, cv2.IMREAD_GRAYSCALE) for found in files]
    return [picture for picture in pictures if picture is not None]


def shares(sheets: Sequence[Sheet], groups: Sequence[str]) -> Array:
    """How often to draw each sheet: a small group, such as a rare scanner's folder, gets more than its size."""
    sizes = Counter(groups)
    text = np.array([min(len(sheet.lines) + 1, 30) for sheet in sheets])
    weights = text * np.array([sizes[group] ** -0.4 for group in groups])
    return weights / weights.sum()
