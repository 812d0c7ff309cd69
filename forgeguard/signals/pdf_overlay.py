"""Text, pictures, boxes and annotations laid over a scan inside a PDF.

The other signals see the scan's own pixels and nothing on top of them, so this one answers for all that is.
"""

import re
from dataclasses import replace

import numpy as np

from forgeguard.errors import NotExamined
from forgeguard.geometry import Array, Box
from forgeguard.ingest.pdf_content import Drawing
from forgeguard.ingest.pdf_steps import CONTENT
from forgeguard.ingest.pdf_text import Glyph, text_of, words_of
from forgeguard.page import Page
from forgeguard.page.drawn import drawing, from_frame, visibility
from forgeguard.page.ink import find_ink
from forgeguard.page.ocr import read_box
from forgeguard.page.origin import ANY_ORIGIN
from forgeguard.signals import Region, Regions
from forgeguard.signals._pdf_edits import Edit, as_pasted, ink_edits, merged, text_edits
from forgeguard.signals._pdf_regions import (
    is_form_filling,
    is_furniture,
    is_readers_mark,
    regions,
    without_watermarks,
)

APPLIES_TO = ANY_ORIGIN

_LARGEST_ILLUSTRATION = 0.35  # of a page of drawn text
_FEWEST_MARKS = 40  # of text in a scan's middle; a letterhead or a background layer has fewer
_MOST_READ = 12  # edits whose old text is read by OCR
_HOW = "with a PDF editor, on top of the scan"


def measure(page: Page) -> Regions:
    drawn, rendered = page.view(drawing), page.source.made_of != "image"
    for scan in _possible_scans(drawn, layered=rendered):
        window = Box.around(drawn.steps[number].box for number in scan)
        glyphs = [glyph for glyph in page.view(visibility).shown if glyph.step > min(scan)]
        share = sum(drawn.steps[number].box.area for number in scan) / drawn.frame.area
        if (rendered and share < _LARGEST_ILLUSTRATION) or not (on_top := _on_top(drawn, scan, window, glyphs)):
            break
        before = drawn.render(scan, window)
        marks = _marks_in_middle(before)
        if marks is None or (rendered and marks < _FEWEST_MARKS):
            continue
        inked = ink_edits(before, drawn.render(scan | on_top, window), window)
        if rendered and _count_untyped(inked, glyphs) > _FEWEST_MARKS:
            continue  # the scan's own text, kept in a sharper layer
        if marks < max(_FEWEST_MARKS, len(glyphs)):
            page.notes.append("The page is drawn over a picture with little text of its own, such as a letterhead.")
            inked = [edit for edit in inked if edit.removed]
        typed = without_watermarks([glyph for glyph in glyphs if glyph.step in on_top])
        return Regions(_told(page, inked, typed, window, on_top))
    return Regions()


def _possible_scans(drawn: Drawing, layered: bool) -> list[set[int]]:
    """The pictures that lie on no other; failing that, all of them, as the layers of one compressed scan."""
    pictures = sorted(drawn.where(lambda step: step.kind == "picture" and step.layer == CONTENT))
    if not pictures:
        return []
    boxes = {number: drawn.steps[number].box for number in pictures}
    largest = max(reversed(pictures), key=lambda number: (drawn.steps[number].opaque, boxes[number].area))
    # Strips of the scan and other scans beside it belong with it.
    base = {largest} | {
        n for n, box in boxes.items() if box.w > boxes[largest].w / 2 and box.overlap(boxes[largest]) < 0.1
    }
    return [base, set(pictures)] if layered and len(base) < len(pictures) else [base]


def _on_top(drawn: Drawing, scan: set[int], window: Box, glyphs: list[Glyph]) -> set[int]:
    later = drawn.where(lambda step: step.box.shared_area(window) > 0 and not is_readers_mark(step))
    later = {number for number in later - scan if number > min(scan)}
    plain = without_watermarks(glyphs)
    lettered = {glyph.step for glyph in plain if glyph.text.strip()}
    later = {number for number in later if drawn.steps[number].kind != "text" or number in lettered}
    # Most scanner apps' pages end here, before anything is rendered.
    text = text_of(words_of(plain))
    in_margins = all(is_furniture(Edit(drawn.steps[n].box, True, True), drawn.frame) for n in later)
    return set() if in_margins and not re.search(r"\d{2}", text) else later


def _marks_in_middle(scan: Array) -> int | None:
    """None for a picture that is not of paper: a photograph, an X-ray."""
    rows = len(scan)
    middle = find_ink(scan[rows // 5 : rows - rows // 6].min(axis=2))
    return len(middle.marks) if np.percentile(scan[::8, ::8], 80) > 100 and middle.mask.mean() < 0.3 else None


def _count_untyped(inked: list[Edit], glyphs: list[Glyph]) -> int:
    phrases = [edit.box for edit in text_edits([], words_of(glyphs))]
    return sum(not any(edit.box.shared_area(phrase) for phrase in phrases) for edit in inked)


def _told(page: Page, inked: list[Edit], glyphs: list[Glyph], window: Box, on_top: set[int]) -> list[Region]:
    drawn = page.view(drawing)
    pasted = [drawn.steps[number].box for number in sorted(on_top) if drawn.steps[number].opaque]
    bands = [box for box in pasted if box.w > 0.8 * window.w and sum(e.box.overlap(box) > 0.9 for e in inked) > 1]
    inked = [edit for edit in inked if not any(edit.box.overlap(band) > 0.9 for band in bands)]
    typed = [edit for edit in text_edits([], words_of(glyphs)) if any(edit.box.shared_area(e.box) for e in inked)]
    edits = [
        edit
        for edit in merged(typed + as_pasted(inked, (drawn.steps[number] for number in on_top)))
        if not is_furniture(edit, drawn.frame)
    ]
    edits = [edit for edit in edits if edit.removed or not drawn.in_form_field(edit.box)]
    if is_form_filling(edits):
        page.notes.append("Many entries are typed onto a scanned page, as when a form is filled in on screen.")
        edits = []
    edits = [_with_old(page, edit) if index < _MOST_READ else edit for index, edit in enumerate(edits)]
    # A form field may cover a prompt or a line to write on, but has no business covering a figure.
    edits = [edit for edit in edits if not drawn.in_form_field(edit.box) or re.search(r"\d\D?\d", edit.old or "")]
    spliced = [
        Region(from_frame(page, band), 1.0, f"This band is a picture pasted {_HOW}.", "spliced") for band in bands
    ]
    return spliced + regions(page, edits, _HOW, "the scan underneath, read by OCR")


def _with_old(page: Page, edit: Edit) -> Edit:
    if not edit.removed or edit.kind == "redacted" or page.source.made_of != "image":
        return edit
    try:
        return replace(edit, old=read_box(page, from_frame(page, edit.box)) or None)
    except NotExamined:
        return edit  # the edit is no less certain
