"""Glyphs, words and lines, from ink alone, so that they work in any script."""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from forgeguard.geometry import Array, Box
from forgeguard.page import Page
from forgeguard.page.ink import Ink, ink

_WORD_GAP = 0.33  # of the line's glyph height, at the least


@dataclass(frozen=True)
class Word:
    box: Box
    glyphs: tuple[Box, ...]  # left to right


@dataclass(frozen=True)
class Line:
    """A run of words with no column-wide gap in it. One row of a table is several lines."""

    box: Box
    words: tuple[Word, ...]  # left to right
    glyph_height: float


@dataclass(frozen=True)
class Layout:
    lines: tuple[Line, ...]  # top to bottom
    text_height: float

    @cached_property
    def words(self) -> list[Word]:
        return [word for line in self.lines for word in line.words]

    @cached_property
    def glyphs(self) -> list[Box]:
        return [glyph for word in self.words for glyph in word.glyphs]


def layout(page: Page) -> Layout:
    return find_layout(page.view(ink))


def find_layout(page_ink: Ink) -> Layout:
    marks = page_ink.marks
    run_of_mark = _runs(marks, page_ink.mask.shape, page_ink.text_height)
    order = np.lexsort((marks[:, 0], run_of_mark))
    order = order[run_of_mark[order] > 0]
    runs = np.split(marks[order], np.flatnonzero(np.diff(run_of_mark[order])) + 1)
    lines = [_line(run) for run in runs if len(run)]
    return Layout(tuple(sorted(lines, key=lambda line: (line.box.y, line.box.x))), page_ink.text_height)


def _runs(marks: Array, shape: tuple[int, ...], text_height: float) -> Array:
    """For each mark the number of its run of text, or 0: letters' cores are stretched sideways until they touch."""
    step = max(1, int(text_height // 10))
    canvas = np.zeros((shape[0] // step + 1, shape[1] // step + 1), np.uint8)
    for x, y, w, h in (marks[marks[:, 3] >= 0.45 * text_height] // step).tolist():
        reach = round(1.1 * max(h, text_height / step))
        canvas[y + h * 3 // 10 : y + h * 7 // 10 + 1, max(x - reach, 0) : x + w + reach] = 1
    _, runs = cv2.connectedComponents(canvas, connectivity=4)
    columns, middles = (marks[:, 0] + marks[:, 2] // 2) // step, marks[:, 1] + marks[:, 3] / 2
    found = np.zeros(len(marks), np.int32)
    # Dots, commas and accents lie just off the core.
    for shift in (0, -0.25, 0.25, -0.45, 0.45, -0.6):
        rows = np.clip((middles + shift * text_height) // step, 0, runs.shape[0] - 1).astype(int)
        found = np.where(found > 0, found, runs[rows, columns])
    return found


def _line(marks: Array) -> Line:
    glyphs: list[Box] = []
    for mark in (Box(*row) for row in marks.tolist()):
        if glyphs and glyphs[-1].right - mark.x > 0.5 * min(mark.w, glyphs[-1].w):
            glyphs[-1] = Box.around((glyphs[-1], mark))  # stacked parts of one letter
        else:
            glyphs.append(mark)
    height = float(sorted(glyph.h for glyph in glyphs)[len(glyphs) * 2 // 3])
    gaps = [after.x - before.right for before, after in zip(glyphs, glyphs[1:], strict=False)]
    letter_gap = sorted(gaps)[len(gaps) // 3] if gaps else 0
    # Fixed-pitch type leaves wide gaps beside narrow letters, so the limit grows with the usual gap.
    limit = min(max(_WORD_GAP * height, 2 * letter_gap + 0.2 * height), 0.8 * height)
    starts = [0, *(index + 1 for index, gap in enumerate(gaps) if gap > limit), len(glyphs)]
    words = tuple(Word(Box.around(glyphs[a:b]), tuple(glyphs[a:b])) for a, b in zip(starts, starts[1:], strict=False))
    return Line(Box.around(word.box for word in words), words, height)
