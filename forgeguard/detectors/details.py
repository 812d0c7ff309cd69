"""The extra keys that each category promises, filled from its signals and, failing that, from the page."""

from collections.abc import Callable

from forgeguard.detectors.added_ink import kind_of_ink
from forgeguard.errors import NotExamined
from forgeguard.geometry import Box
from forgeguard.page import Page
from forgeguard.page.ocr import read_box
from forgeguard.page.spacing import stretch_in
from forgeguard.page.values import kind_of
from forgeguard.results import Category, Details

_END_BAND = 0.2  # of the page's height: the header above, the footer below


def details(category: Category, page: Page, box: Box | None, told: Details) -> Details:
    """`told` is what the voting signals reported; it has the last word."""
    if category is Category.T9:
        return _field(page, box, told) | {key: value for key, value in told.items() if value is not None}
    describe = _DESCRIBERS.get(category)
    return (describe(page, box) if describe and box else {}) | told


def _field(page: Page, box: Box | None, told: Details) -> Details:
    text = told.get("new")
    if text is None and box:
        try:
            text = read_box(page, box) or None
        except NotExamined as problem:  # the finding stands without its text
            page.notes.append(f"An edited field could not be read: {problem}")
    return {"type": kind_of(text) if isinstance(text, str) else None, "new": text, "old": None, "old_from": None}


def _splice(page: Page, box: Box) -> Details:
    position = box.centre[1] / page.height
    part = "header" if position < _END_BAND else "footer" if position > 1 - _END_BAND else "body"
    return {
        "type": part,
        "header_source": "other document" if part == "header" else "this document",
        "body_source": "other document" if part == "body" else "this document",
    }


_DESCRIBERS: dict[Category, Callable[[Page, Box], Details]] = {
    Category.T3: lambda page, box: {"type": kind_of_ink(page, box)},
    Category.T4: lambda page, box: {"type": "erased"},
    Category.T5: _splice,
    Category.T7: lambda page, box: {"stretch_factor": stretch_in(page, box)},
}
