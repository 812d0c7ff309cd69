import numpy as np
import pytest

from forgeguard.ingest.source import LastJpeg
from forgeguard.signals import jpeg_lattice
from tests.support.pages import page_of
from tests.support.print_shop import box_of, printed, saved, scanned

VALUE = box_of("12,500.00").padded(3)


def shifted(rgb):
    edited = rgb.copy()
    edited[VALUE.slices] = rgb[VALUE.moved(3, 1).slices]
    return edited


@pytest.mark.parametrize("last_save", [None, 98])
def test_changed_blocks_leave_the_lattice_and_the_rest_stay_on_it(last_save):
    def regions(rgb):
        if last_save is None:
            return jpeg_lattice.measure(page_of(rgb)).above(6)
        return jpeg_lattice.measure(page_of(saved(rgb, last_save), jpeg=LastJpeg(np.ones((8, 8))))).above(6)

    original = saved(scanned(printed()), 70)
    assert not regions(original)
    assert [region.box.iou(VALUE) > 0.5 for region in regions(shifted(original))] == [True]


def test_a_page_that_was_never_a_jpeg_gives_no_evidence():
    assert not jpeg_lattice.measure(page_of(shifted(scanned(printed())))).above(1)
