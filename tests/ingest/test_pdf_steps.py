"""What the checks on edited PDFs assume of MuPDF."""

import numpy as np
import pymupdf
import pytest

from forgeguard.ingest.pdf_content import SCALE, Drawing


@pytest.fixture
def page():
    page = pymupdf.open().new_page(width=288, height=288)
    page.draw_rect((10, 10, 200, 60), fill=(0, 1, 0), fill_opacity=0.5, width=3)
    page.insert_text((20, 40), "unseen", render_mode=3)
    page.insert_text((20, 80), "outlined", render_mode=2)
    page.insert_image((20, 100, 80, 160), pixmap=pymupdf.Pixmap(pymupdf.csRGB, 2, 2, bytes(range(100, 116)), True))
    page.add_highlight_annot((20, 70, 80, 82))
    page.add_freetext_annot((20, 200, 200, 230), "remark", fill_color=(1, 1, 0))
    return page


def test_a_glyphs_step_is_the_one_that_paints_it(page):
    drawn = Drawing(page)
    assert len(drawn.steps) == len(page.get_bboxlog())
    assert "".join(glyph.text for glyph in drawn.glyphs) == "outlinedoutlinedremark"
    assert all(drawn.steps[glyph.step].box.overlap(glyph.box) > 0.5 for glyph in drawn.glyphs)
    assert drawn.steps[drawn.glyphs[-1].step].layer == "FreeText"


def test_replaying_every_step_gives_the_page(page):
    drawn = Drawing(page)
    whole = np.array(page.get_pixmap(matrix=pymupdf.Matrix(SCALE / 2, SCALE / 2)).pil_image())
    assert np.abs(drawn.render(range(len(drawn.steps)), drawn.frame) - whole.astype(int)).mean() < 0.1
    assert drawn.render((), drawn.frame).min() == 255
