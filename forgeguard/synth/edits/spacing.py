"""T7: words or letters cut out and set down again with other gaps."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator

from forgeguard.geometry import Array, Box
from forgeguard.page.layout import Line
from forgeguard.results import Category
from forgeguard.synth.chance import pick
from forgeguard.synth.edits.brushes import cover, is_blank
from forgeguard.synth.edits.sheet import Forgery, Materials, Sheet

_METHODS = ("one-gap",) * 6 + ("word-gaps",) * 4 + ("letter-gaps",) * 2 + ("closed-gap",)


@dataclass(frozen=True)
class _Shifts:
    pieces: list[Box]  # the one before each changed gap, and the one after the last
    by: list[int]  # how far each piece after the first moves


def respace(sheet: Sheet, rng: Generator, materials: Materials) -> Forgery | None:
    if not (lines := [line for line in sheet.lines if len(line.words) >= 2]):
        return None
    line = max((pick(rng, lines) for _ in range(2)), key=lambda candidate: len(candidate.words))
    method = pick(rng, _METHODS)
    shifts = _shifts(line, method, rng)
    if not shifts.by or not shifts.by[-1]:
        return None
    cuts = [(before.right + after.x) // 2 for before, after in zip(shifts.pieces, shifts.pieces[1:], strict=False)]
    margin = int(rng.integers(1, 3 + line.box.h // 6))
    # In a crop the line may run on past the edge.
    runs_on = sheet.page_width > sheet.box.w and line.box.right + 4 * line.glyph_height > sheet.box.w
    end = sheet.box.w if runs_on else line.box.right + 2
    strip = Box.from_edges(cuts[0], line.box.y - margin, end, line.box.bottom + margin)
    room = Box(strip.right, strip.y, abs(shifts.by[-1]), strip.h)
    box = Box.from_edges(shifts.pieces[0].x, strip.y, shifts.pieces[-1].right + shifts.by[-1], strip.bottom)
    has_room = runs_on or (sheet.holds(room) and is_blank(sheet.rgb[room.slices]))
    if not (has_room and sheet.holds(strip) and sheet.holds(box)):
        return None
    rgb = sheet.rgb.copy()
    filling = cover(rgb, strip, rng, materials.held_out)
    if shifts.by[-1] > 0 and rng.random() < 0.2:
        filling = _stretch_gaps(rgb, sheet, strip, shifts, rng)
    is_tight = shifts.by[-1] < 0 or (filling != "stretched" and rng.random() < 0.4)
    for piece, left, right, shift in zip(shifts.pieces[1:], cuts, [*cuts[1:], end], shifts.by, strict=True):
        left = max(left, piece.x - 1) if is_tight else left
        moved = Box.from_edges(left + shift, strip.y, min(right + shift, sheet.box.w), strip.bottom)
        rgb[moved.slices] = sheet.rgb[moved.moved(-shift, 0).slices]
    return Forgery(rgb, Category.T7, (box,), f"{method}+{filling}")


def _shifts(line: Line, method: str, rng: Generator) -> _Shifts:
    first = int(rng.integers(len(line.words) - 1))
    pieces = [word.box for word in line.words[first : first + 2]]
    if method == "closed-gap":
        return _Shifts(pieces, [-int((pieces[1].x - pieces[0].right) * rng.uniform(0.55, 0.85))])
    if method == "letter-gaps":
        pieces = list(line.words[first].glyphs)
        steps = np.full(len(pieces) - 1, rng.uniform(0.15, 0.6))
    elif method == "word-gaps":
        first = pick(rng, (0, first))
        pieces = [word.box for word in line.words[first : first + int(rng.integers(3, 7))]]
        steps = rng.uniform(0.3, 1.4, len(pieces) - 1)
    else:
        steps = rng.uniform(0.35, 2.2, 1)
    return _Shifts(pieces, np.cumsum(np.maximum(steps * line.glyph_height, 2)).astype(int).tolist())


def _stretch_gaps(rgb: Array, sheet: Sheet, strip: Box, shifts: _Shifts, rng: Generator) -> str:
    """Fill each opened gap with its own paper, stretched or repeated."""
    is_repeated = rng.random() < 0.5
    for before, after, was, now in zip(shifts.pieces, shifts.pieces[1:], [0, *shifts.by], shifts.by, strict=False):
        middle, reach = (before.right + after.x) // 2, max((after.x - before.right) // 2 - 1, 1)
        paper = sheet.rgb[Box(max(middle - reach, 0), strip.y, 2 * reach, strip.h).slices]
        gap = Box(middle + was, strip.y, now - was, strip.h)
        repeated = paper[:, np.arange(gap.w) % paper.shape[1]]
        rgb[gap.slices] = repeated if is_repeated else cv2.resize(paper, (gap.w, gap.h))
    return "stretched"
