"""Text that a PDF draws and then paints over, with a white box, a brush or a picture. The file still holds it."""

import re
from collections import defaultdict
from dataclasses import replace

from forgeguard.ingest.pdf_hidden import Covered, Visibility
from forgeguard.ingest.pdf_steps import FORM_FIELD
from forgeguard.ingest.pdf_text import words_of
from forgeguard.page import Page
from forgeguard.page.drawn import drawing, shown_words, visibility
from forgeguard.page.origin import ANY_ORIGIN
from forgeguard.signals import Regions
from forgeguard.signals._pdf_edits import Edit, merged, text_edits
from forgeguard.signals._pdf_regions import is_furniture, regions

APPLIES_TO = ANY_ORIGIN

_BAR = 150  # a cover darker than this grey is meant to be seen


def measure(page: Page) -> Regions:
    seen = page.view(visibility)
    if sum(hidden.cover.kind == "picture" for hidden in seen.covered) > len(seen.shown):
        return Regions()  # an OCR layer under a scan's strips
    by_cover: dict[int, list[Covered]] = defaultdict(list)
    for hidden in seen.covered:
        by_cover[hidden.since].append(hidden)
    edits = [edit for covered in by_cover.values() for edit in _edits(page, seen, covered)]
    edits = [edit for edit in edits if not is_furniture(edit, page.view(drawing).frame)]
    return Regions(regions(page, edits, "by covering it; the text is still in the file", "hidden text"))


def _edits(page: Page, seen: Visibility, covered: list[Covered]) -> list[Edit]:
    since = covered[0].since
    still_there = seen.shown + [hidden.glyph for hidden in seen.covered if hidden.since >= since]
    before = words_of(glyph for glyph in still_there if glyph.step < since)
    edits = []
    for edit in merged(text_edits(before, page.view(shown_words))):
        here = [hidden for hidden in covered if edit.box.overlap(hidden.glyph.box) > 0.5]
        if here and edit.old and not _is_layout(edit.old, here):
            bar = all(hidden.plain and hidden.shade < _BAR for hidden in here)
            pictured = sum(not hidden.plain for hidden in here) > len(here) / 3
            edits.append(replace(edit, added=edit.added or pictured, bar=bar, new=None if pictured else edit.new))
    return edits


def _is_layout(old: str, covered: list[Covered]) -> bool:
    """A logo or a signature may overlap a caption, and a form field its prompt. Neither hides a figure."""
    line = covered[0].glyph.size
    careless = all(
        hidden.cover.layer == FORM_FIELD or (hidden.cover.kind == "picture" and hidden.cover.box.h > 2.5 * line)
        for hidden in covered
    )
    return not re.search(r"\d" if careless else r"\w", old)
