"""The file's own record of having been made or edited by generative AI. Its absence proves nothing."""

import re

from forgeguard.ingest.once import once_per_file
from forgeguard.ingest.provenance import Declaration, picture_declarations
from forgeguard.ingest.source import SourceFile
from forgeguard.page import Page
from forgeguard.page.origin import ANY_ORIGIN
from forgeguard.page.printed import printed_box
from forgeguard.signals import Region, Regions

APPLIES_TO = ANY_ORIGIN

_EDITORS = (
    r"photoshop|gimp|paint\.net|photopea|pixlr|picsart|snapseed|canva\b|illustrator|inkscape|coreldraw|affinity|"
    r"sejda|ilovepdf|smallpdf|pdfescape|pdffiller|pdf-xchange editor|phantompdf|pdf editor|pdfelement|nitro"
)
_UNSIGNED = 0.8  # the score of a record that anyone could have attached


def measure(page: Page) -> Regions:
    stated = page.source.file.metadata
    for program in dict.fromkeys(stated.get(key, "") for key in ("software", "creator", "producer")):
        if re.search(_EDITORS, program, re.IGNORECASE):
            page.notes.append(f"The file was saved by an editing program, “{program[:80]}”. Many genuine files are.")
    declared = _declared(page)
    page.notes += [f"{_subject(d)} no use of generative AI. {_signature(d)}" for d in declared if not d.made]
    return Regions([_region(page, declaration) for declaration in declared if declaration.made])


def _declared(page: Page) -> list[Declaration]:
    file = page.source.file
    if file.format != "PDF":
        return _of_picture(file)
    # Imported here, so that a scan of a picture does not wait for MuPDF.
    from forgeguard.ingest.pdf_provenance import file_declarations, page_declarations
    from forgeguard.page.drawn import drawing

    return file_declarations(file) + page_declarations(file, page.view(drawing), page.source.made_of == "image")


@once_per_file
def _of_picture(file: SourceFile) -> list[Declaration]:
    return picture_declarations(file.data)


def _region(page: Page, declared: Declaration) -> Region:
    whole = declared.made == "generated"
    claim = "that generative AI made it" if whole else "an edit with generative AI, but not where"
    seen = f"{_subject(declared)} {claim}. {_signature(declared)}"
    return Region(None if whole else printed_box(page), 1.0 if declared.holds else _UNSIGNED, seen, declared.made or "")


def _subject(declared: Declaration) -> str:
    return (
        "The file's Content Credentials (C2PA) declare"
        if declared.record == "C2PA"
        else "The file's IPTC record declares"
    )


def _signature(declared: Declaration) -> str:
    if declared.holds is None:
        return "That record is not signed."
    signature = f"The signature{f', in the name of “{declared.by}”,' if declared.by else ''}"
    if declared.holds:
        return f"{signature} holds; whom the certificate belongs to was not checked."
    return f"{signature} does not hold: the file or the record has been changed since."
