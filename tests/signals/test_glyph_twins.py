import cv2
import numpy as np
import pytest

from forgeguard.funnel.examine import examine
from forgeguard.geometry import Box
from forgeguard.signals import glyph_twins
from tests.support.pages import page_of
from tests.support.print_shop import font, saved, written
from tests.support.scans import sheet


def with_copy(genuine, glyphs):
    """The first glyphs of one long word pasted in place of another."""
    words = [word for line in genuine.lines for word in line.words if len(word.glyphs) >= 5]
    source = Box.around(words[len(words) // 3].glyphs[:glyphs]).padded(2)
    over = words[2 * len(words) // 3].box
    copy = Box(over.x - 2, over.bottom + 2 - source.h, source.w, source.h)
    rgb = genuine.rgb.copy()
    rgb[over.padded(4).slices] = np.median(rgb[over.padded(8).slices], axis=(0, 1))
    rgb[copy.slices] = rgb[source.slices]
    return rgb, copy, source


def copies(rgb):
    return [finding for finding in examine(page_of(rgb))[0].findings if finding.category == "T1"]


@pytest.mark.parametrize("glyphs", [1, 4])
def test_a_copy_saved_at_jpeg_80_is_one_finding_with_both_ends_boxed(glyphs):
    rgb, copy, source = with_copy(sheet(dpi=300), glyphs)
    (finding,) = copies(saved(rgb, 80))
    assert all(max(box.iou(end) for box in (finding.box, finding.source)) > 0.5 for end in (copy, source))


def test_the_same_page_without_the_copy_has_none():
    assert not copies(saved(sheet(dpi=300).rgb, 80))


def test_a_copied_word_survives_a_messengers_shrinking():
    rgb, _, _ = with_copy(sheet(dpi=300), 5)
    assert copies(saved(cv2.resize(rgb, None, fx=0.7, fy=0.7, interpolation=cv2.INTER_AREA), 80))


def test_a_renders_identical_glyphs_are_no_copies():
    assert not copies(saved(sheet("digital").rgb, 90))


def test_a_page_without_text_has_nothing_to_compare():
    assert not glyph_twins.measure(page_of(np.full((300, 300, 3), 230, np.uint8))).regions


def test_a_scanner_apps_footer_repeats_its_letters_and_is_no_finding():
    def regions(text):
        rgb = sheet(dpi=200).rgb
        return glyph_twins.measure(page_of(written(rgb, text, 900, len(rgb) - 60, font(size=34), (0, 0, 0)))).above(7)

    assert regions("Planned with BamPlanner")
    assert not regions("Scanned with CamScanner")
