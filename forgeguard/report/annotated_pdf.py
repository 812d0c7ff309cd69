"""A copy of the claim with its findings as ordinary PDF comments, to forward."""

import pymupdf

from forgeguard.geometry import Box
from forgeguard.ingest.document import Document
from forgeguard.report.guidance import guidance
from forgeguard.report.numbering import Numbered, fractions, numbered
from forgeguard.report.picture import jpeg, shrunk
from forgeguard.report.wording import percent
from forgeguard.results import Report

_RED, _BLUE = (0.76, 0.18, 0.12), (0.12, 0.31, 0.66)
_PAGE_WIDTH = 595  # points, as A4: an image has no size on paper
_LONGEST_PAGE = 14_400  # points, the most that readers accept
_MOST_PIXELS = 16e6
_CLEARANCE = 1.5  # points between a box and its outline


def annotated_pdf(report: Report, document: Document) -> bytes:
    """A PDF keeps its content and its password. An image becomes a PDF of the pages that were examined."""
    is_pdf = document.file.format == "PDF"
    with _copy_of(document) if is_pdf else _pages_of(report, document) as pdf:
        index = {page.page: page.page - 1 if is_pdf else at for at, page in enumerate(report.pages)}
        for item in numbered(report):
            _annotate(pdf[index[item.page.page]], item)
        return pdf.tobytes(encryption=pymupdf.PDF_ENCRYPT_KEEP, deflate=True)


def _copy_of(document: Document) -> pymupdf.Document:
    pdf = pymupdf.open(stream=document.file.data, filetype="pdf")
    if pdf.is_encrypted:
        pdf.authenticate(document.file.password)
    return pdf


def _pages_of(report: Report, document: Document) -> pymupdf.Document:
    pdf = pymupdf.open()
    for page in report.pages:
        scale = min(_PAGE_WIDTH / page.width, _LONGEST_PAGE / page.height)
        sheet = pdf.new_page(width=page.width * scale, height=page.height * scale)
        stream = jpeg(shrunk(document.shown(page.page), _MOST_PIXELS), quality=92)
        sheet.insert_image(sheet.rect, stream=stream, keep_proportion=False)
    return pdf


def _annotate(page: pymupdf.Page, item: Numbered) -> None:
    finding, advice = item.finding, guidance(item.finding)
    subject = f"Finding {item.number}: {finding.category.label}"
    told = [f"{subject}, {percent(finding.confidence)} confidence. {finding.explanation}"]
    if (old := finding.details.get("old")) is not None:
        told.append(f"Before: {old}")
    told += [f"Could be innocent if: {advice.innocent}", f"What to do next: {advice.next_step}"]
    told.append("This is a lead for a person to review, not proof.")
    _outline(page, finding.box or item.frame, item.frame, subject, "\n\n".join(told), is_source=False)
    if finding.source:
        _outline(page, finding.source, item.frame, subject, f"The source of finding {item.number}.", is_source=True)


def _outline(page: pymupdf.Page, box: Box, frame: Box, subject: str, text: str, is_source: bool) -> None:
    x, y, w, h = fractions(box, frame)
    shown = pymupdf.Rect(x, y, x + w, y + h) * pymupdf.Matrix(page.rect.width, page.rect.height)
    shown = pymupdf.Rect(shown.tl - _CLEARANCE, shown.br + _CLEARANCE) & page.rect
    annotation = page.add_rect_annot(shown * page.derotation_matrix)
    annotation.set_colors(stroke=_BLUE if is_source else _RED)
    annotation.set_border(width=1, dashes=[3, 2] if is_source else None)
    annotation.set_info(title="ForgeGuard", subject=subject, content=text)
    annotation.update()
