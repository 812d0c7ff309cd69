"""Which edits to a PDF page are ordinary office work, and how the rest are told."""

import re
from collections.abc import Sequence

from forgeguard.geometry import Box
from forgeguard.ingest.pdf_steps import Step
from forgeguard.ingest.pdf_text import Glyph
from forgeguard.page import Page
from forgeguard.page.drawn import from_frame
from forgeguard.page.values import AMOUNT, DATE
from forgeguard.results import Details
from forgeguard.signals import Region
from forgeguard.signals._pdf_edits import Edit

_READERS_MARKS = {
    "Highlight",
    "Underline",
    "Squiggly",
    "StrikeOut",
    "Caret",
    "Text",
    "Popup",
    "FileAttachment",
    "Redact",
}
_SHAPES = {"Square", "Circle", "Line", "Polygon", "PolyLine"}
_LETTER = 70  # pixels; a shape no larger could be part of a digit
_WATERMARK = 110  # pixels of font size, 26 points
_MARGINS = 0.04, 0.05, 0.075  # of the page: sides, top, bottom
_BOILERPLATE = re.compile(
    r"^\W*page\s*\d+(\s*(of|/)\s*\d+)?\W*$|\bscanned (with|by|using)|camscanner|adobe scan|(digitally|e-?) ?signed"
    r"|signature (valid|not verified)|\b(printed|downloaded|generated|created) (on|by|with|from)\b",
    re.IGNORECASE,
)
_VALUE = re.compile(f"{AMOUNT}|{DATE}", re.IGNORECASE)
_FORM_ENTRIES, _FORM_LETTERS = 8, 300  # as many additions as this are a form being filled in
_SLIGHT = 0.75  # the score of an addition with no figure in it, which is often a remark or a real signature


def is_readers_mark(step: Step) -> bool:
    """A highlight, a sticky note or a ring around something."""
    outline = (
        step.layer in _SHAPES and step.kind == "stroke" and step.pen < 15 and max(step.box.w, step.box.h) > _LETTER
    )
    return outline or step.layer in _READERS_MARKS


def without_watermarks(glyphs: Sequence[Glyph]) -> list[Glyph]:
    return [glyph for glyph in glyphs if glyph.size < _WATERMARK or (glyph.angle % 90 == 0 and glyph.text.isdigit())]


def is_furniture(edit: Edit, frame: Box) -> bool:
    """A page number, a scanner app's footer or logo, a signing program's caption."""
    if _BOILERPLATE.search(edit.new or "") and not _VALUE.search(edit.old or ""):
        return True
    side, top, bottom = _MARGINS
    body = Box.from_edges(side * frame.w, top * frame.h, (1 - side) * frame.w, (1 - bottom) * frame.h)
    return body.shared_area(edit.box) <= edit.box.area / 2 and not (edit.removed and _VALUE.search(edit.new or ""))


def is_form_filling(edits: Sequence[Edit]) -> bool:
    letters = sum(len(edit.new or "") for edit in edits)
    return not any(edit.removed for edit in edits) and (len(edits) >= _FORM_ENTRIES or letters >= _FORM_LETTERS)


def regions(page: Page, edits: Sequence[Edit], how: str, old_from: str) -> list[Region]:
    """`how` ends the sentence: "'5' was replaced by '8' in a later save"."""
    if any(edit.kind == "redacted" for edit in edits):
        # What a bar hides is private, and stays out of the report.
        page.notes.append("Something is blacked out or marked with a plain bar, which is not forgery.")
    return [_region(page, edit, how, old_from) for edit in edits if edit.kind != "redacted"]


def _region(page: Page, edit: Edit, how: str, old_from: str) -> Region:
    old, new = _quoted(edit.old), _quoted(edit.new)
    details: Details = {"old": edit.old, "new": edit.new, "old_from": old_from if edit.old else None}
    score = 1.0
    if edit.kind == "overwritten":
        seen = f"{old or 'What stood here'} was replaced{f' by {new}' if new else ''}"
    elif edit.kind == "erased":
        seen = f"{old or 'What stood here'} was removed"
    else:
        mark = "text" if new or edit.box.h < _LETTER else "signature" if edit.box.w > 1.8 * edit.box.h else "stamp"
        seen = f"{new or ('This mark' if mark == 'text' else f'This {mark}')} was added"
        details = {"type": mark, "new": edit.new}
        score = 1.0 if re.search(r"\d", edit.new or "") else _SLIGHT
    return Region(from_frame(page, edit.box), score, f"{seen} {how}.", edit.kind, details=details)


def _quoted(text: str | None) -> str:
    return "" if not text else f"“{text}”" if len(text) <= 80 else f"“{text[:79]}…”"
