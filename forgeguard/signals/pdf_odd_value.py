"""A value that a PDF draws unlike its neighbours: after the rest, in an appended stream, or in a font of its own.

An editor that deletes the old text leaves only these traces. Each also has innocent causes, so the score is a sum of
log-odds, and passes only when the value stands among others that were drawn in the ordinary way.
"""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, replace
from functools import cached_property

from forgeguard.geometry import Box
from forgeguard.ingest.pdf_steps import FORM_FIELD
from forgeguard.ingest.pdf_text import Glyph, text_of
from forgeguard.page import Page
from forgeguard.page.drawn import drawing, from_frame, shown_words, visibility
from forgeguard.page.origin import ANY_ORIGIN
from forgeguard.signals import Region, Regions
from forgeguard.signals._pdf_edits import Edit, merged
from forgeguard.signals._pdf_regions import is_furniture, is_readers_mark, without_watermarks

APPLIES_TO = ANY_ORIGIN

_TRAITS = {
    "was appended to the finished page": 4.0,
    "is drawn out of order": 3.2,
    "is in a font that the text around it does not use": 3.2,
    "is in a second copy of its neighbours' font": 4.2,
}
_APPENDED, _LATE, _OTHER_FONT, _OTHER_SUBSET = _TRAITS
_AMONG_PEERS, _BESIDE_LABEL, _NO_FIGURE, _OWN_LABEL, _SUREST = 3.4, 2.6, -2.5, -2.0, 8.5
_FEW = 7  # runs; more of them with one trait is how the page was made
_FEWEST_RUNS = 12
_ROW = 3  # odd runs on one line
_FORM = 4  # lines with an odd value each, none in a column of figures: a template that a program filled in
_STYLES = "bold|italic|oblique|black|light|medium|semi|demi|narrow|condensed"


@dataclass(frozen=True, eq=False)
class Run:
    """Glyphs drawn one after another, side by side, in one font."""

    glyphs: list[Glyph]

    @cached_property
    def box(self) -> Box:
        return Box.around((self.first.box, self.glyphs[-1].box))

    @cached_property
    def text(self) -> str:
        return "".join(glyph.text for glyph in self.glyphs)

    @property
    def first(self) -> Glyph:
        return self.glyphs[0]

    def is_beside(self, other: "Run") -> bool:
        return abs(self.first.baseline - other.first.baseline) < 0.5 * self.first.size

    def is_peer_of(self, other: "Run") -> bool:
        """In one phrase with it, or another figure of its column."""
        (a, b), size = (self.first, other.first), self.first.size
        a_end, b_end = self.glyphs[-1].end, other.glyphs[-1].end
        if self.is_beside(other):
            return max(a.start, b.start) - min(a_end, b_end) < size
        in_column = abs(a.baseline - b.baseline) < 5 * size and min(abs(a.start - b.start), abs(a_end - b_end)) < size
        return in_column and abs(a.size - b.size) < 0.15 * size and _has_figure(self) and _has_figure(other)


def measure(page: Page) -> Regions:
    drawn = page.view(drawing)
    glyphs = without_watermarks(page.view(visibility).shown)
    glyphs = [g for g in glyphs if g.angle == drawn.angle and g.text.strip() and _is_print(page, g)]
    runs = _runs(glyphs, drawn.first_appended_step) if glyphs else []
    runs = [run for run in runs if not is_furniture(Edit(run.box, False, True, new=run.text), drawn.frame)]
    if len(runs) < _FEWEST_RUNS:
        return Regions()
    traits: dict[Run, list[str]] = defaultdict(list)
    appended = [run for run in runs if run.first.step >= drawn.first_appended_step]
    for trait, having in {_APPENDED: appended, _LATE: _late(runs), **_odd_fonts(runs)}.items():
        for run in having if len(having) <= _FEW else ():
            traits[run].append(trait)
    ordinary = [run for run in runs if run not in traits]
    in_column = any(run.is_peer_of(other) and not run.is_beside(other) for run in traits for other in ordinary)
    if len({round(run.first.baseline) for run in traits}) >= _FORM and not in_column:
        return Regions()
    found = []
    for run, its_traits in traits.items():
        # Word processors do draw a whole row late, or a text box with its own label. Those are no lone values.
        line = [other.text for other in traits if run.is_beside(other)]
        labelled = bool(re.search(r"[A-Za-z]{2}\.?:", "".join(line)))
        region = _region(page, run, its_traits, [] if labelled or len(line) >= _ROW else ordinary)
        found.append(replace(region, score=region.score + _OWN_LABEL * labelled))
    return Regions(_one_per_block(found))


def _is_print(page: Page, glyph: Glyph) -> bool:
    step = page.view(drawing).steps[glyph.step]
    return step.layer != FORM_FIELD and not is_readers_mark(step)


def _runs(glyphs: list[Glyph], first_appended_step: int) -> list[Run]:
    runs = [[glyphs[0]]]
    for before, glyph in zip(glyphs, glyphs[1:], strict=False):
        follows = abs(glyph.baseline - before.baseline) < 1 and -glyph.size < glyph.start - before.end < glyph.size
        if not follows or glyph.font != before.font or before.step < first_appended_step <= glyph.step:
            runs.append([])
        runs[-1].append(glyph)
    # Symbols and other scripts come from fallback fonts in any document.
    return [Run(run) for run in runs if any(glyph.text.isascii() and glyph.text.isalnum() for glyph in run)]


def _late(runs: list[Run]) -> list[Run]:
    """Among the last drawn: those whose neighbours were all done before the page went on to lines further down."""
    late: list[Run] = []
    for index in range(len(runs) - _FEW - 1, len(runs)):
        run = runs[index]
        row = [other for other in runs[-_FEW:] if run.is_beside(other)]
        earlier = [other for other in runs[:index] if other not in late and (len(row) < _ROW or other not in row)]
        near = [at for at, other in enumerate(earlier) if run.is_beside(other) or run.is_peer_of(other)]
        if near and any(other.first.baseline > run.first.baseline + run.first.size for other in earlier[near[-1] :]):
            late.append(run)
    # An editor's additions come last of all. A page that goes on in order after them was laid out that way.
    ordinary = [index for index, run in enumerate(runs) if run not in late]
    return [run for run in late if runs.index(run) > ordinary[-1] - 2]


def _odd_fonts(runs: list[Run]) -> dict[str, list[Run]]:
    uses = Counter(run.first.font for run in runs)
    usual = [font for font, count in uses.items() if count > _FEW / 2]
    odd: dict[str, list[Run]] = {_OTHER_FONT: [], _OTHER_SUBSET: []}
    for run in runs:
        family, style = _typeface(run.first.font)
        if run.first.font in usual or not family or not usual:
            continue
        if any(_typeface(font) == (family, style) and uses[font] > uses[run.first.font] for font in uses):
            odd[_OTHER_SUBSET].append(run)
        elif all(_typeface(font)[0] != family for font in usual):
            odd[_OTHER_FONT].append(run)
    return odd


def _typeface(font: str) -> tuple[str, frozenset[str]]:
    """ "ABCDEF+Arial-BoldMT" is ("arial", {"bold"}). The family is empty where the name is only a serial number."""
    name = font.rpartition("+")[2].lower() if not font.startswith("CIDFont") else ""
    family = re.sub(rf"{_STYLES}|regular|roman|mt$|ps|identity.*|[^a-z]", "", name)
    return family if len(family) > 3 and not name.startswith("type3") else "", frozenset(re.findall(_STYLES, name))


def _has_figure(run: Run) -> bool:
    return any(map(str.isdigit, run.text))


def _region(page: Page, run: Run, traits: list[str], ordinary: list[Run]) -> Region:
    beside = any(run.is_beside(other) for other in ordinary)
    peers = [other for other in ordinary if run.is_peer_of(other)]
    in_place = beside or traits != [_APPENDED]
    setting = _AMONG_PEERS if peers and in_place else _BESIDE_LABEL if beside else 0
    score = sum(_TRAITS[trait] for trait in traits) + setting + (0 if _has_figure(run) else _NO_FIGURE)
    orders = {glyph.order for glyph in run.glyphs}
    words = [word for word in page.view(shown_words) if any(glyph.order in orders for glyph in word.glyphs)]
    text, box = text_of(words) or run.text, Box.around([run.box, *(word.box for word in words)])
    told = f"{', '.join(traits[:-1])} and {traits[-1]}" if traits[1:] else traits[0]
    seen = f"“{text}” {told}, as when a PDF editor sets a value."
    kind = "overwritten" if beside else "inserted"
    return Region(from_frame(page, box), min(score, _SUREST), seen, kind, details={"new": text})


def _one_per_block(found: list[Region]) -> list[Region]:
    """The cells of an added row are one edit."""
    added = [(region.box, region) for region in found if region.kind == "inserted" and region.box]
    blocks = []
    for block in merged(Edit(box, False, True, new=str(region.details["new"])) for box, region in added):
        surest = max((region for box, region in added if box.shared_area(block.box)), key=lambda region: region.score)
        blocks.append(replace(surest, box=block.box, details={"new": block.new}))
    return [region for region in found if region.kind != "inserted"] + blocks
