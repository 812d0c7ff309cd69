import numpy as np

from forgeguard.signals import foreign_band
from tests.support.hand_edits import BAND, band_of_other_paper
from tests.support.print_shop import paper_page, printed, saved, scanned


def test_a_band_of_other_paper_is_boxed_after_a_jpeg_save():
    (band,) = foreign_band.measure(paper_page(saved(band_of_other_paper()[1].rgb, 80))).above(7)
    assert band.box.iou(BAND) > 0.9


def test_a_soft_slanted_shadow_is_no_seam():
    rows, columns = np.mgrid[:832, :896]
    light = 0.92 + 0.08 * np.tanh((rows + 0.05 * columns - 300) / 15)
    assert not foreign_band.measure(paper_page(saved(scanned(printed() * light[..., None]), 80))).above(7)
