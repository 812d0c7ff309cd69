"""What could innocently cause each kind of finding, and what an examiner can do about it."""

from typing import NamedTuple

from forgeguard.results import Category, Finding


class Guidance(NamedTuple):
    innocent: str
    next_step: str


_BY_CATEGORY = {
    Category.T1: Guidance(
        "The page was never on paper, or the scanner saves space by reusing one picture for letters that look alike.",
        "Ask the hospital or issuer for its own copy, and compare the value at both marked places.",
    ),
    Category.T2: Guidance(
        "The issuer corrected the entry, or filled in a printed form on a second printer or in a PDF editor.",
        "Ask the issuer to confirm this value, and check it against the totals and the rest of the claim.",
    ),
    Category.T3: Guidance(
        "The issuer adds its stamps, signatures or remarks by computer, or the sender marked the page up on a phone.",
        "Ask for the paper original, and ask the issuer whether it added this.",
    ),
    Category.T4: Guidance(
        "A scanner app cleaned up a stain or a finger, a label lay on the paper, or the sender hid private details.",
        "Ask for the original, or an untouched photo of it, and read what stands in this place.",
    ),
    Category.T5: Guidance(
        "The page is on pre-printed letterhead, was folded, or was scanned in parts and joined by an app.",
        "Ask the issuer named in the letterhead whether it issued this content for this patient.",
    ),
    Category.T6: Guidance(
        "A scanner app whitened the background, or print on the back of the sheet shows through.",
        "Ask for the original, and see whether it is marked as a copy, a draft, a sample or cancelled.",
    ),
    Category.T7: Guidance(
        "The line is justified or set with tabs, a form left room for a value, or the paper slipped in the printer.",
        "Compare this line with the issuer's copy, and look for a word or digit that was removed or moved.",
    ),
    Category.T8: Guidance(
        "A phone or scanner app enhanced or enlarged a real page with AI.",
        "Check that the issuer exists and knows this document, using contact details that are not from this page.",
    ),
    Category.T9: Guidance(
        "A phone's enhancer or glare remover redrew this spot, or the issuer mistyped the value.",
        "Ask the issuer to confirm this field, and compare it with the same field elsewhere in the claim.",
    ),
}
_SEEN_BEFORE = Guidance(
    "The same document was sent again for the same claim, or the issuer corrected it and sent it anew.",
    "Open the earlier claim, see whether it was paid, and ask the issuer which version is its own.",
)
_CONTRADICTION = Guidance(
    "The issuer mistyped or miscalculated, or a discount or charge is not printed on this page.",
    "Check the figures or dates yourself, then ask the issuer to confirm them.",
)
_EDITED_PDF = Guidance(
    "The issuer corrected its own PDF, or the sender filled in or marked up the file with no intent to mislead.",
    "Ask the issuer to send the PDF to you directly, and compare this value.",
)


def guidance(finding: Finding) -> Guidance:
    """Where the evidence is not in the pixels, what is innocent depends on the evidence more than on the category."""
    leading = finding.evidence[0].signal if finding.evidence else ""
    if finding.details.get("earlier_file"):
        return _SEEN_BEFORE
    if leading.endswith("_content"):
        return _CONTRADICTION
    return _EDITED_PDF if leading.startswith("pdf_") else _BY_CATEGORY[finding.category]
