"""A page as rows of words and figures, and the form in which a rule reports."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby

from forgeguard.geometry import Box
from forgeguard.page.ocr import TextWord
from forgeguard.page.values import CURRENCY

MONEY_SIGN = rf"{CURRENCY}|[$€£₩]|eur|usd|rm|krw|원"
_FIGURE = re.compile(
    rf"[:=@(]*(?P<minus>[-−–]|\(-\))?(?:{MONEY_SIGN})?(?P<also>-)?(?P<digits>\d[\d,. ]*)"
    rf"(?P<percent>%)?(?:/-|{MONEY_SIGN})?(?P<after>[-)])?",
    re.IGNORECASE,
)
_GROUPED = re.compile(r"(?:\d{1,3}(?:[, ]\d{2,3})*[, ]\d{3}|\d{1,10})(?:\.\d{1,4})?")
_SWAPPED = str.maketrans(",.", ".,")


@dataclass(frozen=True)
class Suspect:
    """A value which, had it been changed, would explain a contradiction."""

    box: Box
    text: str
    old: str | None = None  # what it would have been


@dataclass(frozen=True)
class Contradiction:
    rule: str  # also names the evidence for `old`
    seen: str
    suspects: list[Suspect]  # likeliest first
    read_from: Sequence["Row"]
    decisive: bool = True  # false where an honest bill could look the same


@dataclass(frozen=True, eq=False)
class Figure:
    word: TextWord
    value: float  # without its sign
    negative: bool
    percent: bool
    decimal_comma: bool

    def is_under(self, other: "Figure") -> bool:
        return self.word.box.x < other.word.box.right and other.word.box.x < self.word.box.right

    def written(self, value: float) -> str:
        """Another value, in this figure's style."""
        style = self.word.text.translate(_SWAPPED) if self.decimal_comma else self.word.text
        text = f"{value:,.2f}" if re.search(r"\d\.\d", style) or round(value, 2) % 1 else f"{value:,.0f}"
        if "," not in style and self.value >= 1000:
            text = text.replace(",", "")
        elif re.search(r"\d,\d\d,", style):  # lakhs and crores
            text = re.sub(r"(?<=\d)(?=(\d\d)*\d{3}(\.|$))", ",", text.replace(",", ""))
        return text.translate(_SWAPPED) if self.decimal_comma else text

    def suspected(self, old: float | None) -> Suspect:
        return Suspect(self.word.box, self.word.text, None if old is None else self.written(old))


@dataclass(frozen=True, eq=False)
class Row:
    words: list[TextWord]
    figures: list[Figure]

    @cached_property
    def text(self) -> str:
        return " ".join(word.text for word in self.words)

    def says(self, pattern: str) -> bool:
        return bool(re.search(pattern, self.text, re.IGNORECASE))

    def box_of(self, start: int, end: int) -> Box:
        """Around a span of `text`."""
        parts, at = [], 0
        for word in self.words:
            first, last, step = max(start - at, 0), min(end - at, len(word.text)), word.box.w / len(word.text)
            if first < last:
                parts.append(
                    Box.from_edges(word.box.x + first * step, word.box.y, word.box.x + last * step, word.box.bottom)
                )
            at += len(word.text) + 1
        return Box.around(parts)


def rows_of(words: Sequence[TextWord]) -> list[Row]:
    commas, points = (sum(bool(re.search(rf"\d[{mark}]\d\d\D?$", word.text)) for word in words) for mark in ",.")
    rows = []
    for _, line in groupby(words, key=lambda word: word.line):
        joined = _rejoined(list(line))
        rows.append(Row(joined, [figure for word in joined if (figure := _figure(word, commas > points))]))
    return rows


def _rejoined(line: list[TextWord]) -> list[TextWord]:
    """`1 250,00`, `18 %` and `- 50` are each one figure."""
    joined = line[:1]
    for word in line[1:]:
        last = joined[-1]
        thousands = re.fullmatch(r"-?\d{1,3}( \d{3})* \d{3}([.,]\d\d)?\D?", f"{last.text} {word.text}")
        signed = word.text == "%" or (last.text in ("-", "(-)") and word.text[0].isdigit())
        if (thousands or signed) and word.box.x - last.box.right < 0.6 * word.box.h:
            text = last.text + " " * bool(thousands) + word.text
            confidence = min(last.confidence, word.confidence)
            joined[-1] = replace(last, text=text, box=Box.around((last.box, word.box)), confidence=confidence)
        else:
            joined.append(word)
    return joined


def _figure(word: TextWord, decimal_comma: bool) -> Figure | None:
    if not (found := _FIGURE.fullmatch(word.text)):
        return None
    digits = found["digits"].translate(_SWAPPED) if decimal_comma else found["digits"]
    if not _GROUPED.fullmatch(digits):
        return None
    negative = bool(found["minus"] or found["also"] or found["after"])
    return Figure(word, float(re.sub("[, ]", "", digits)), negative, bool(found["percent"]), decimal_comma)
