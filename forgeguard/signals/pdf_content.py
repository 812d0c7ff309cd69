"""Sums, dates and check digits that do not hold in a PDF's own text, where nothing can have been misread.

A `contradiction` stands alone, on the likeliest value. Any value that could explain one is `involved`, which only
supports another signal and supplies what the value would have been.
"""

from forgeguard.geometry import Box
from forgeguard.page import Page
from forgeguard.page.drawn import drawing, from_frame, shown_words
from forgeguard.page.ocr import TextWord
from forgeguard.page.origin import ANY_ORIGIN
from forgeguard.signals import Regions, pdf_hidden_text, pdf_odd_value, pdf_revisions
from forgeguard.signals._contradictions import contradictions_in, region

APPLIES_TO = ANY_ORIGIN

_MISTYPED = ("calendar", "order of dates", "check character")  # a clerk's slip can do these too
_SLIP, _EACH_FURTHER_RULE = 0.9, 0.2
_ODD = 5.0  # of pdf_odd_value's log-odds


def measure(page: Page) -> Regions:
    angle = page.view(drawing).angle
    words = [w for w in page.view(shown_words) if w.first.angle == angle]
    found = contradictions_in(page, [TextWord(w.text, from_frame(page, w.box), 1.0, w.line) for w in words])
    if not found:
        return Regions()
    # Where the file shows which value was edited, the blame is that value's and no other's.
    edits = [edit for signal in (pdf_hidden_text, pdf_revisions) for edit in page.view(signal.measure).regions]
    edits += page.view(pdf_odd_value.measure).above(_ODD)
    regions = []
    for contradiction in found:
        lead, *others = suspects = contradiction.suspects
        passage = Box.around(word.box for row in contradiction.read_from for word in row.words)
        passage = passage.padded(0, 3 * lead.box.h)  # a first row whose amount is now a picture was not read
        placed = any(edit.box and edit.box.shared_area(passage) for edit in edits)
        if placed or not contradiction.decisive:
            others = suspects
        else:
            further = sum(other.suspects[0].box == lead.box for other in found) - 1
            score = (_SLIP if contradiction.rule in _MISTYPED else 1.0) + _EACH_FURTHER_RULE * further
            regions.append(region(contradiction, lead, "contradiction", score))
        regions += [region(contradiction, suspect, "involved") for suspect in others]
    return Regions(regions)
