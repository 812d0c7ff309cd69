"""What a page shows now against what it showed in an earlier save, which the PDF still holds."""

from forgeguard.ingest.pdf_revisions import revisions
from forgeguard.page import Page
from forgeguard.page.origin import ANY_ORIGIN
from forgeguard.signals import Regions
from forgeguard.signals._pdf_history import edits_since
from forgeguard.signals._pdf_regions import is_form_filling, regions

APPLIES_TO = ANY_ORIGIN


def measure(page: Page) -> Regions:
    *earlier, final = revisions(page.source.file)
    if earlier and earlier[-1].page_numbers.keys() - final.page_numbers.keys():
        page.notes.append("A later save of the PDF removed or replaced a page.")
    for revision in earlier:
        edits = edits_since(page, revision)
        if edits and is_form_filling(edits):
            page.notes.append("A later save of the PDF added many entries to a page, as when a form is filled in.")
        elif edits is not None:
            return Regions(regions(page, edits, "in a later save of the PDF", "earlier revision"))
    return Regions()
