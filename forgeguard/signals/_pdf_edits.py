"""The difference between two states of a PDF page, as edits. Boxes here are in the frame."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np

from forgeguard.geometry import Array, Box
from forgeguard.ingest.pdf_steps import Step
from forgeguard.ingest.pdf_text import PdfWord, phrases_of, text_of
from forgeguard.page.ink import paper_shade

_STILL = 3  # pixels that a word may move when a file is rewritten
_BLOCK = 6  # words that move by one offset were pushed along by an edit, and not edited
_INK = 0.8  # of the paper's brightness
_CHANGE = 50  # grey levels; recompression stays below this
_LEAST_INK = 40  # in the frame's pixels; a full stop has about half
_WORD_GAP = 30
_RULE = 8
_PATCH = 120  # pixels; a line or two of text


@dataclass(frozen=True)
class Edit:
    box: Box
    removed: bool
    added: bool
    old: str | None = None
    new: str | None = None
    bar: bool = False  # what was added is one block of colour

    @property
    def kind(self) -> str:
        if self.bar and not re.search(r"\d", self.new or ""):
            return "redacted"
        return "overwritten" if self.removed and self.added else "erased" if self.removed else "inserted"


def text_edits(before: Sequence[PdfWord], after: Sequence[PdfWord]) -> list[Edit]:
    """The phrases that went and those that came, not yet merged."""
    gone, come = _unmatched(before, after, lambda a, b: _offset(a, b) == (0, 0))
    if len(gone) > 0.7 * len(before) >= _BLOCK:  # the page was scaled or laid out afresh
        gone, come = _unmatched(gone, come, lambda a, b: True)
    gone, come = _unmatched(gone, come, lambda a, b: _offset(a, b)[1] == 0 and not _has_digit(a.text))
    moves = Counter(_offset(a, b) for a, twins in _twins(gone, come) for b in twins[: _BLOCK * 4])
    gone, come = _unmatched(gone, come, lambda a, b: moves[_offset(a, b)] >= _BLOCK)
    return [
        *(Edit(Box.around(w.box for w in phrase), True, False, old=text_of(phrase)) for phrase in phrases_of(gone)),
        *(Edit(Box.around(w.box for w in phrase), False, True, new=text_of(phrase)) for phrase in phrases_of(come)),
    ]


def ink_edits(before: Array, after: Array, window: Box) -> list[Edit]:
    """Where ink came or went between two RGB renders of the window."""
    was, now = (cv2.cvtColor(picture, cv2.COLOR_RGB2GRAY) for picture in (before, after))
    ink_level, near = _INK * paper_shade(was), np.ones((3, 3), np.uint8)
    # Against the darkest neighbour, so that an edge which resampling moved by a pixel is no change.
    lost = (cv2.subtract(cv2.erode(now, near), was) > _CHANGE) & (was < ink_level)
    gained = (cv2.subtract(cv2.erode(was, near), now) > _CHANGE) & (now < ink_level)
    shrink = window.w / was.shape[1]
    changed = (lost | gained).astype(np.uint8)
    reach = np.ones((max(round(_WORD_GAP / shrink / 3), 1), max(round(_WORD_GAP / shrink), 1)), np.uint8)
    _, _, stats, _ = cv2.connectedComponentsWithStats(cv2.dilate(changed, reach))
    to_frame = np.array([[shrink, 0, window.x], [0, shrink, window.y]])
    edits = []
    for around in (Box(*row) for row in stats[1:, :4].tolist()):
        box = Box(*cv2.boundingRect(changed[around.slices])).moved(around.x, around.y)
        removed, added = (bool(mask[box.slices].sum() * shrink**2 >= _LEAST_INK) for mask in (lost, gained))
        filled = (now[box.slices] < ink_level[box.slices]).mean() > 0.85 and min(box.w, box.h) * shrink >= 15
        is_rule = min(box.w, box.h) * shrink <= _RULE and max(box.w, box.h) * shrink > 10 * _RULE
        if (removed or added) and not is_rule:
            edits.append(Edit(box.transformed(to_frame), removed, added, bar=bool(added and filled)))
    return edits


def as_pasted(edits: Iterable[Edit], steps: Iterable[Step]) -> list[Edit]:
    """A change that a small opaque picture made is as large as that picture."""
    patches = [step.box for step in steps if step.opaque and min(step.box.w, step.box.h) < _PATCH]
    return [replace(e, box=next((patch for patch in patches if patch.overlap(e.box) > 0.9), e.box)) for e in edits]


def merged(edits: Iterable[Edit]) -> list[Edit]:
    """Edits in one place become one. So do the cells and lines of a block that was wholly added or wholly removed."""
    in_place = _joined(edits, _one_place)
    return _joined(in_place, _one_block)


def _joined(edits: Iterable[Edit], together: Callable[[Edit, Edit], bool]) -> list[Edit]:
    groups: list[list[Edit]] = []
    for edit in edits:
        touched = [any(together(edit, other) for other in group) for group in groups]
        joined = [other for group, touches in zip(groups, touched, strict=True) if touches for other in group]
        groups = [group for group, touches in zip(groups, touched, strict=True) if not touches] + [[*joined, edit]]
    return [
        Edit(
            Box.around(edit.box for edit in group),
            any(edit.removed for edit in group),
            any(edit.added for edit in group),
            " ".join(edit.old for edit in group if edit.old) or None,
            " ".join(edit.new for edit in group if edit.new) or None,
            any(edit.bar for edit in group),
        )
        for group in groups
    ]


def _one_place(a: Edit, b: Edit) -> bool:
    # In pixels, the digits that a new value shares with the old one leave gaps between the changes.
    reach = 0.5 if a.old or a.new or b.old or b.new else 3
    return a.box.overlap(b.box) > 0.3 or _on_one_line(a.box, b.box, reach)


def _one_block(a: Edit, b: Edit) -> bool:
    if a.kind != b.kind or a.kind == "overwritten":
        return False
    return _on_one_line(a.box, b.box, reach=50) or a.box.padded(0, 0.7 * min(a.box.h, b.box.h)).shared_area(b.box) > 0


def _on_one_line(a: Box, b: Box, reach: float) -> bool:
    height = min(a.h, b.h)
    return abs(a.centre[1] - b.centre[1]) < height / 2 and a.padded(reach * height, 0).shared_area(b) > 0


def _unmatched(
    before: Sequence[PdfWord], after: Sequence[PdfWord], same: Callable[[PdfWord, PdfWord], bool]
) -> tuple[list[PdfWord], list[PdfWord]]:
    matched: set[PdfWord] = set()
    for word, twins in _twins(before, after):
        if twin := next((twin for twin in twins if twin not in matched and same(word, twin)), None):
            matched |= {word, twin}
    return [word for word in before if word not in matched], [word for word in after if word not in matched]


def _twins(before: Sequence[PdfWord], after: Sequence[PdfWord]) -> list[tuple[PdfWord, list[PdfWord]]]:
    by_text: dict[str, list[PdfWord]] = defaultdict(list)
    for word in after:
        by_text[word.text].append(word)
    return [(word, by_text[word.text]) for word in before]


def _offset(a: PdfWord, b: PdfWord) -> tuple[int, int]:
    along, across = b.first.start - a.first.start, b.first.baseline - a.first.baseline
    return round(along / (2 * _STILL)), round(across / (2 * _STILL))


def _has_digit(text: str) -> bool:
    return any(map(str.isdigit, text))
