"""A file's predicted boxes, paired with its labelled ones."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from forgeguard.evaluate.labels import WHOLE_PAGE, Fractions, Truth
from forgeguard.geometry import Box
from forgeguard.results import Category, Report

RIGHT_IOU = 0.5


@dataclass(frozen=True, order=True)
class Prediction:
    confidence: float
    category: Category
    box: Fractions
    page: int


@dataclass(frozen=True)
class Pairing:
    hits: list[Prediction]
    false: list[Prediction]
    missed: list[Truth]


def predictions(report: Report) -> list[Prediction]:
    return [
        Prediction(finding.confidence, finding.category, box, page.page)
        for page in report.pages
        for finding in page.findings
        for box in as_fractions((finding.box, finding.source), page.width, page.height)
    ]


def as_fractions(boxes: Iterable[Box | None], width: int, height: int) -> list[Fractions]:
    """A finding's box and its source are judged apart. A finding with neither is about the whole page."""
    return [(b.x / width, b.y / height, b.w / width, b.h / height) for b in boxes if b] or [WHOLE_PAGE]


def agreement(predicted: Prediction, truth: Truth) -> float:
    """Intersection over union, and 0 on another page."""
    (x, y, w, h), (true_x, true_y, true_w, true_h) = predicted.box, truth.box
    across = min(x + w, true_x + true_w) - max(x, true_x)
    down = min(y + h, true_y + true_h) - max(y, true_y)
    if across <= 0 or down <= 0 or truth.page not in (None, predicted.page):
        return 0.0
    return across * down / (w * h + true_w * true_h - across * down)


def pair(predicted: Sequence[Prediction], truths: Sequence[Truth], least_iou: float = RIGHT_IOU) -> Pairing:
    """Most confident first, each prediction takes the free truth that it covers best. Categories play no part."""
    pairing = Pairing([], [], list(truths))
    for prediction in sorted(predicted, reverse=True):
        fits = [agreement(prediction, truth) for truth in pairing.missed]
        if fits and max(fits) >= least_iou:
            del pairing.missed[fits.index(max(fits))]
            pairing.hits.append(prediction)
        else:
            pairing.false.append(prediction)
    return pairing


def pair_by_category(predicted: Sequence[Prediction], truths: Sequence[Truth]) -> dict[Category, Pairing]:
    return {
        category: pair([p for p in predicted if p.category is category], [t for t in truths if t.category is category])
        for category in Category
    }
