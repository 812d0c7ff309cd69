"""Lines that DBSCAN sets apart by stroke width, glyph height and letter gap.

The score is the distance of a line's cluster from the largest, in DBSCAN radii, and 0 for a line in no cluster.
"""

import numpy as np
from sklearn.cluster import DBSCAN

from forgeguard.geometry import Box
from forgeguard.page import Page
from forgeguard.page.ink import ink
from forgeguard.page.layout import Line, layout
from forgeguard.page.origin import ANY_ORIGIN
from forgeguard.page.strokes import gaps_between, mean_stroke
from forgeguard.signals import Region, Regions
from forgeguard.signals._norms import Strips

APPLIES_TO = ANY_ORIGIN

_RADIUS = 0.12  # about a 12% difference
_SEEN = "The lines in this band are set in a different type from the rest of the page."


def measure(page: Page) -> Regions:
    lines = [line for line in page.view(layout).lines if sum(len(word.glyphs) - 1 for word in line.words) >= 6]
    if not lines:
        return Regions()
    features = np.array([_features(page, line) for line in lines]) / _RADIUS
    labels = DBSCAN(eps=1, min_samples=2).fit_predict(features)
    if labels.max() < 0:
        return Regions()
    centres = np.array([features[labels == label].mean(axis=0) for label in range(labels.max() + 1)])
    distances = np.linalg.norm(centres - centres[np.bincount(labels[labels >= 0]).argmax()], axis=1)
    return Strips(
        [
            Region(Box(0, line.box.y, page.width, line.box.h), float(distances[label]) if label >= 0 else 0.0, _SEEN)
            for line, label in zip(lines, labels, strict=True)
        ]
    )


def _features(page: Page, line: Line) -> tuple[float, float, float]:
    stroke = mean_stroke(page.view(ink).mask[line.box.padded(1).slices])
    height = np.percentile([glyph.h for word in line.words for glyph in word.glyphs], 90)
    gap = np.median(np.concatenate([gaps_between(word.glyphs) for word in line.words]))
    return np.log(max(stroke, 0.5)), np.log(height), float(gap / height)
