"""From the strokes that differ to the words that they belong to."""

from collections.abc import Iterable
from dataclasses import replace

from forgeguard.geometry import Box
from forgeguard.page import Page
from forgeguard.page.layout import layout
from forgeguard.results import Category
from forgeguard.reuse.differences import Change

_TOUCHED = 0.3  # of the smaller box


def whole_words(changes: Iterable[Change], page: Page) -> list[Change]:
    """Both in the page's frame. Changes within one word become one."""
    words = [page.in_frame(word.box) for word in page.view(layout).words]
    grown: list[Change] = []
    for change in sorted(changes, key=lambda change: -change.strength):
        box = change.box.clipped(page.source.width, page.source.height)
        touched = [word for word in words if word.overlap(box) >= _TOUCHED]
        if touched and change.category is Category.T2:
            around = Box.around(touched)
            # The blur spills a little past the words; a change that reaches much further is more than those words.
            box = around if around.padded(around.h / 2).shared_area(box) > 0.8 * box.area else Box.around([around, box])
        if not any(box.overlap(other.box) >= _TOUCHED for other in grown):
            grown.append(replace(change, box=box))
    return sorted(grown, key=lambda change: (change.box.y, change.box.x))
