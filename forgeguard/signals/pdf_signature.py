"""What a page shows now against what was digitally signed."""

from forgeguard.ingest.pdf_revisions import revisions
from forgeguard.ingest.pdf_signatures import Signature, signatures
from forgeguard.page import Page
from forgeguard.page.origin import ANY_ORIGIN
from forgeguard.page.printed import printed_box
from forgeguard.signals import Region, Regions
from forgeguard.signals._pdf_history import edits_since
from forgeguard.signals._pdf_regions import regions

APPLIES_TO = ANY_ORIGIN

_STATES = {
    "intact": "The bytes that it signed are intact. Whom the certificate belongs to was not checked.",
    "broken": "The bytes that it signed have been changed.",
    "rewritten": "A program has since saved the whole file afresh, as compressors do, so the signature cannot hold.",
    "unchecked": "It is of a kind that ForgeGuard does not verify.",
}


def measure(page: Page) -> Regions:
    signed = signatures(page.source.file)
    page.notes += [f"The PDF has a digital signature{_by(s)}. {_STATES[s.state]}" for s in signed]
    found = _changed_since(page, [s for s in signed if s.state != "rewritten"])
    broken = [s for s in signed if s.state == "broken"]
    if broken and page.source.number == 1:
        seen = f"The file was altered after it was digitally signed{_by(broken[0])}. The signature cannot tell where."
        found.append(Region(printed_box(page), 1.0, seen, "broken"))
    return Regions(found)


def _changed_since(page: Page, signed: list[Signature]) -> list[Region]:
    for signature in signed:
        # Writers differ on whether the line break after %%EOF is signed.
        for revision in (r for r in revisions(page.source.file)[:-1] if abs(r.end - signature.end) <= 2):
            if (edits := edits_since(page, revision, fields_too=True)) is not None:
                return regions(page, edits, f"after the PDF was digitally signed{_by(signature)}", "signed revision")
            page.notes.append(f"Pages were added after the PDF was digitally signed{_by(signature)}.")
    return []


def _by(signature: Signature) -> str:
    return f" by “{signature.signer}”" if signature.signer else ""
