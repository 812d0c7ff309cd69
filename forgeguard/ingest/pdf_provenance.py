"""What a PDF declares about how it was made, and what the JPEG that fills one of its pages does."""

from forgeguard.ingest.once import once_per_file
from forgeguard.ingest.pdf_content import Drawing, final_revision, reading_structure
from forgeguard.ingest.provenance import Declaration, declarations, picture_declarations
from forgeguard.ingest.source import SourceFile

_PAGE_PICTURE = 0.3  # of the page: a generated logo does not make a generated document


@once_per_file
def file_declarations(file: SourceFile) -> list[Declaration]:
    with reading_structure():
        xmp = final_revision(file).get_xml_metadata().encode(errors="replace")
    return declarations(file.data if b"C2PA_Manifest" in file.data else b"", xmp)


def page_declarations(file: SourceFile, drawn: Drawing, is_scan: bool) -> list[Declaration]:
    """Wrapping a JPEG in a PDF usually keeps its bytes, and with them its records."""
    if not _has_records(file):
        return []
    with reading_structure():
        pictures = drawn.page.get_image_info(xrefs=True)
        largest = max(pictures, key=lambda picture: _area(picture["bbox"]), default=None)
        if not largest or not largest["xref"]:
            return []
        if not is_scan and (drawn.glyphs or _area(largest["bbox"]) < _PAGE_PICTURE * abs(drawn.page.rect)):
            return []
        return picture_declarations(drawn.page.parent.xref_stream_raw(largest["xref"]) or b"")


@once_per_file
def _has_records(file: SourceFile) -> bool:
    encrypted = final_revision(file).metadata.get("encryption")
    return bool(encrypted) or b"jumdc2pa" in file.data or b"DigitalSourceType" in file.data


def _area(edges: tuple[float, float, float, float]) -> float:
    return (edges[2] - edges[0]) * (edges[3] - edges[1])
