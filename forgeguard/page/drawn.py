"""What a PDF page draws. These views work in the frame; `from_frame` brings a box back to the forensic copy."""

import numpy as np

from forgeguard.geometry import Array, Box
from forgeguard.ingest.pdf_content import Drawing, drawing_of
from forgeguard.ingest.pdf_hidden import Visibility, visibility_of
from forgeguard.ingest.pdf_text import PdfWord, words_of
from forgeguard.page import Page


def drawing(page: Page) -> Drawing:
    return drawing_of(page.source.file, page.source.number)


def visibility(page: Page) -> Visibility:
    return visibility_of(page.view(drawing))


def shown_words(page: Page) -> list[PdfWord]:
    return words_of(page.view(visibility).shown)


def from_frame(page: Page, box: Box) -> Box:
    return box.transformed(page.view(_to_forensic))


def _to_forensic(page: Page) -> Array:
    return np.linalg.inv(page.source.to_frame)
