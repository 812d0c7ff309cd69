"""A PDF page's own text: glyphs in the order they are drawn, and the words and phrases that they form on the page."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

import pymupdf

from forgeguard.geometry import Box

_ASCENT, _DESCENT = 0.8, 0.2  # of the font size
_SAME_LINE = 0.35  # these four are in font sizes too
_WORD_GAP = 0.17
_SQUEEZED_SPACE = 0.06  # what is left of a space when a wider value is set before it
_COLUMN_GAP = 1.0


class Glyph(NamedTuple):
    """Positions are in the frame's pixels, measured along and across the direction of writing."""

    text: str
    angle: int  # degrees clockwise
    baseline: float
    start: float
    end: float
    size: float
    font: str  # with its subset tag
    step: int  # the painting operation that draws it
    order: int  # among the page's glyphs

    @property
    def box(self) -> Box:
        top, bottom = self.baseline - _ASCENT * self.size, self.baseline + _DESCENT * self.size
        if not self.angle:
            return Box.from_edges(self.start, top, self.end, bottom)
        cos, sin = math.cos(math.radians(self.angle)), math.sin(math.radians(self.angle))
        corners = [(u * cos - v * sin, u * sin + v * cos) for u in (self.start, self.end) for v in (top, bottom)]
        across, down = zip(*corners, strict=True)
        return Box.from_edges(min(across), min(down), max(across), max(down))


@dataclass(frozen=True, eq=False)
class PdfWord:
    glyphs: list[Glyph]
    line: int  # from 0; a whole row of a table is one line

    @cached_property
    def text(self) -> str:
        return "".join(glyph.text for glyph in self.glyphs)

    @cached_property
    def box(self) -> Box:
        return Box.around((self.glyphs[0].box, self.glyphs[-1].box))

    @property
    def first(self) -> Glyph:
        return self.glyphs[0]


def trace_glyphs(page: pymupdf.Page, scale: float) -> list[Glyph]:
    """Visible or not, spaces included."""
    tagged = pymupdf.TOOLS.set_subset_fontnames()
    pymupdf.TOOLS.set_subset_fontnames(True)
    try:
        spans = page.get_texttrace()
    finally:
        pymupdf.TOOLS.set_subset_fontnames(tagged)
    a, b, c, d, e, f = page.rotation_matrix * pymupdf.Matrix(scale, scale)
    glyphs: list[Glyph] = []
    for span in spans:
        dx, dy = span["dir"]
        angle = round(math.degrees(math.atan2(b * dx + d * dy, a * dx + c * dy))) % 360
        cos, sin = math.cos(math.radians(angle)), math.sin(math.radians(angle))
        size, font, step = span["size"] * scale, span["font"], span["seqno"]
        for code, _, (x, y), (left, top, right, bottom) in span["chars"]:
            x, y = a * x + c * y + e, b * x + d * y + f
            start, advance = x * cos + y * sin, scale * (right - left if abs(dx) > abs(dy) else bottom - top)
            text = chr(code) if 0 <= code < 0xD800 or 0xE000 <= code < 0x110000 else "\ufffd"
            glyphs.append(Glyph(text, angle, y * cos - x * sin, start, start + advance, size, font, step, len(glyphs)))
    return _without_blanks(glyphs)


def _without_blanks(glyphs: list[Glyph]) -> list[Glyph]:
    """A form's lines to write on would mingle with what is written on them."""
    runs = (list(run) for _, run in groupby(glyphs, key=lambda glyph: glyph.text))
    return [glyph for run in runs if len(run) < 3 or run[0].text not in "_.…-" for glyph in run]


def words_of(glyphs: Iterable[Glyph]) -> list[PdfWord]:
    """In reading order, however they were drawn."""
    words = []
    for number, line in enumerate(_lines(glyphs)):
        word: list[Glyph] = []
        spaces = {glyph.order for glyph in line if glyph.text.isspace()}
        for glyph in sorted(line, key=lambda glyph: (glyph.start, glyph.order)):
            if word and _repeats(glyph, word[-1]):
                continue
            gap = (_SQUEEZED_SPACE if glyph.order - 1 in spaces else _WORD_GAP) * glyph.size
            if word and (_separates(glyph, word[-1]) or glyph.start - word[-1].end > gap):
                words.append(PdfWord(word, number))
                word = []
            if not glyph.text.isspace():
                word.append(glyph)
        if word:
            words.append(PdfWord(word, number))
    return words


def phrases_of(words: Iterable[PdfWord]) -> list[list[PdfWord]]:
    """Runs of words, given in reading order, with no column-wide gap in them."""
    phrases: list[list[PdfWord]] = []
    for _, line in groupby(words, key=lambda word: word.line):
        end = -math.inf
        for word in line:
            if word.first.start - end > _COLUMN_GAP * word.first.size:
                phrases.append([])
            phrases[-1].append(word)
            end = word.glyphs[-1].end
    return phrases


def text_of(words: Iterable[PdfWord]) -> str:
    return " ".join(word.text for word in words)


def _lines(glyphs: Iterable[Glyph]) -> list[list[Glyph]]:
    lines: list[list[Glyph]] = []
    for glyph in sorted(glyphs, key=lambda glyph: (glyph.angle, glyph.baseline)):
        head = lines[-1][0] if lines else None
        if (
            not head
            or head.angle != glyph.angle
            or glyph.baseline - head.baseline > _SAME_LINE * min(head.size, glyph.size)
        ):
            lines.append([])
        lines[-1].append(glyph)
    return lines


def _repeats(glyph: Glyph, before: Glyph) -> bool:
    """Bold is sometimes made by drawing a glyph twice."""
    return glyph.text == before.text and glyph.start - before.start < 0.1 * glyph.size and glyph.end > glyph.start


def _separates(glyph: Glyph, before: Glyph) -> bool:
    """A space does, unless it belongs to other text that runs underneath the word."""
    return glyph.text.isspace() and abs(glyph.order - before.order) == 1
