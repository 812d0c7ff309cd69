import numpy as np
import pytest

from forgeguard.synth.capture import CAPTURES, make_page, print_and_capture
from forgeguard.synth.capture.optics import DEVICES
from forgeguard.synth.capture.printers import HELD_OUT_PRINTERS, PRINTERS, THERMAL, print_page
from forgeguard.synth.documents import Document
from forgeguard.synth.documents.canvas import Field
from tests.support.blots import blot_page


@pytest.mark.parametrize("device", DEVICES, ids=lambda device: device.name)
def test_a_fields_box_follows_it_through_the_device(device):
    page, box = blot_page()
    page[box.slices] = 0
    document = Document("bill", "en", 200, page, [], [Field("", "amount", box)])
    capture = print_and_capture(np.random.default_rng(1), document, PRINTERS[0], device, 150)
    grey, placed = capture.file.pixels[..., 1], capture.fields[0].box
    ink = grey < 0.6 * np.median(grey)
    assert ink[placed.slices].mean() > 0.85
    assert ink[placed.padded(4).slices].sum() < 1.05 * ink[placed.slices].sum()


@pytest.mark.parametrize("printer", [*PRINTERS, *HELD_OUT_PRINTERS, THERMAL], ids=lambda printer: printer.name)
def test_no_two_printed_glyphs_are_alike(printer):
    glyph = np.full((40, 30, 3), 255, np.uint8)
    glyph[5:35, 8:12] = glyph[5:9, 8:24] = 0
    printed = print_page(np.random.default_rng(0), np.hstack([glyph, glyph]), 300, printer).astype(int)
    assert 3 < np.abs(printed[:, :30] - printed[:, 30:])[glyph == 0].mean() < 60


@pytest.mark.parametrize("kind", CAPTURES)
def test_a_seed_repeats_a_page(kind):
    first, again, other = (make_page(np.random.default_rng(seed), kind, dpi=72) for seed in (1, 1, 2))
    assert first.file.data == again.file.data != other.file.data


def test_a_one_bit_scan_is_black_and_white():
    assert set(np.unique(make_page(np.random.default_rng(0), "bilevel", dpi=100).file.pixels)) == {0, 255}
