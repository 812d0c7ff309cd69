"""What an edit works on, what it may draw on, and what it leaves."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import cv2
from numpy.random import Generator

from forgeguard.geometry import Array, Box
from forgeguard.page.ink import find_ink
from forgeguard.page.layout import Line, Word, find_layout
from forgeguard.results import Category
from forgeguard.synth.chance import pick


@dataclass(frozen=True)
class Sheet:
    """A genuine page, or a crop of one, with its text located."""

    rgb: Array
    lines: tuple[Line, ...]
    text_height: float
    page_width: int  # of the whole page, also in a crop
    digital: bool = False  # a render that was never printed
    fonts: tuple[Path, ...] = ()  # where they are known; a careful forger types in one

    @classmethod
    def of(cls, rgb: Array, digital: bool = False, fonts: tuple[Path, ...] = ()) -> Sheet:
        found = find_layout(find_ink(cv2.cvtColor(rgb, cv2.COLOR_RGB2GRAY)))
        usual = found.text_height
        lines = tuple(line for line in found.lines if 0.55 * usual <= line.glyph_height and line.box.h <= 3 * usual)
        return cls(rgb, lines, usual, rgb.shape[1], digital, fonts)

    @property
    def box(self) -> Box:
        return Box(0, 0, self.rgb.shape[1], self.rgb.shape[0])

    def holds(self, box: Box) -> bool:
        return box.area > 0 and self.box.shared_area(box) == box.area

    def cropped(self, window: Box) -> Sheet:
        lines = []
        for line in self.lines:
            if window.y <= line.box.y <= window.bottom - line.box.h:
                words = tuple(w for w in line.words if window.x <= w.box.x <= window.right - w.box.w)
                if words:
                    lines.append(Line(Box.around(word.box for word in words), words, line.glyph_height))
        inside = replace(self, lines=tuple(lines))
        return replace(self, rgb=self.rgb[window.slices], lines=inside.lines_moved(-window.x, -window.y))

    def lines_moved(self, dx: int, dy: int) -> tuple[Line, ...]:
        def moved(word: Word) -> Word:
            return Word(word.box.moved(dx, dy), tuple(glyph.moved(dx, dy) for glyph in word.glyphs))

        return tuple(Line(a.box.moved(dx, dy), tuple(map(moved, a.words)), a.glyph_height) for a in self.lines)


@dataclass(frozen=True)
class Materials:
    donor: Callable[[Generator], Sheet] | None = None  # another genuine page; T5 needs it
    regenerate: Callable[[Array, Box], Array] | None = None  # a box of a page as a generator redraws it; T8 and T9
    signatures: Sequence[Array] = ()  # grey pictures of real signatures, used beside drawn ones
    held_out: bool = False  # also use the techniques, and only the fonts, that training never sees


@dataclass(frozen=True)
class Forgery:
    rgb: Array
    category: Category
    boxes: tuple[Box, ...]  # T1: the copy, then its source. T8: none
    method: str
    kind: str = ""  # T3: text, stamp or signature
    mask: Array | None = None  # the changed pixels, where they are not the first box


def pick_span(sheet: Sheet, rng: Generator, part_share: float = 0.35) -> tuple[Line, Box] | None:
    """What a forger would change: a digit or two, a word, or a few words."""
    lines = [line for line in sheet.lines if len(line.words) > 1 or len(line.words[0].glyphs) > 1]
    if not lines:
        return None
    line = pick(rng, lines)
    first = max(rng.integers(len(line.words), size=2), key=lambda index: min(len(line.words[index].glyphs), 4))
    glyphs, choice = line.words[first].glyphs, rng.random()
    if choice < part_share:
        start = int(rng.integers(len(glyphs)))
        span = Box.around(glyphs[start : start + int(rng.integers(1, 4))])
    else:
        span = Box.around(word.box for word in line.words[first : first + (1 if choice < 0.85 else 3)])
    return (line, span) if span.h >= max(0.6 * line.glyph_height, 6) and span.w >= 4 else None
