"""The extra keys that each category promises, filled from its signals and, failing that, from the page."""

from collections.abc import Callable

from forgeguard.geometry import Box
from forgeguard.page import Page
from forgeguard.results import Category, Details

_END_BAND = 0.2  # of the page's height: the header above, the footer below


def details(category: Category, page: Page, box: Box | None, told: Details) -> Details:
    """`told` is what the voting signals reported; it has the last word."""
    describe = _DESCRIBERS.get(category)
    return (describe(page, box) if describe and box else {}) | told


def _splice(page: Page, box: Box) -> Details:
    position = box.centre[1] / page.height
    part = "header" if position < _END_BAND else "footer" if position > 1 - _END_BAND else "body"
    return {
        "type": part,
        "header_source": "other document" if part == "header" else "this document",
        "body_source": "other document" if part == "body" else "this document",
    }


_DESCRIBERS: dict[Category, Callable[[Page, Box], Details]] = {
    Category.T3: lambda page, box: {"type": "text"},
    Category.T4: lambda page, box: {"type": "erased"},
    Category.T5: _splice,
    Category.T7: lambda page, box: {"stretch_factor": None},
    Category.T9: lambda page, box: {"type": None, "new": None, "old": None},
}
