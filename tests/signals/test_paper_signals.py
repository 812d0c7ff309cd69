import datetime

import cv2
import numpy as np
import pytest

from forgeguard.funnel.examine import examine
from forgeguard.geometry import Box
from forgeguard.page.fields import Field
from forgeguard.results import Category
from forgeguard.signals import ScoreMap, load_signal
from forgeguard.signals.field_format import flaw
from tests.support import hand_edits as edits
from tests.support.pages import page_of
from tests.support.print_shop import LINES, PAPER, PAPER_PROFILE, box_of, paper_page, printed, scanned

EDITS = {
    edits.copied_amount: "block_dct orb_matches patch_match copy_residue",
    edits.heavy_amount: "font_metrics field_noise field_font",
    edits.retyped_after_jpeg: "error_level",
    edits.overprinted: "stroke_variance",
    edits.hatched: "double_edges",
    edits.stamped: "jpeg_ghost noise_distance",
    edits.lit_from_the_other_side: "gradient_direction",
    edits.painted_out: "background_texture smoothness dct_flatness",
    edits.cloned_over: "fill_repeats",
    edits.band_off_the_grid: "grid_phase",
    edits.band_of_other_paper: "font_clusters chroma_clusters seam_lines",
    edits.watermark_wiped: "spectral_holes entropy_loss watermark_texture",
    edits.word_gap_widened: "word_gaps",
    edits.letter_gap_widened: "letter_gaps kerning",
    edits.word_raised: "baseline",
    edits.noiseless: "wavelet_floor",
    edits.tiled_by_a_generator: "radial_spectrum",
    edits.without_dot_screen: "halftone",
    edits.metadata_stripped: "bare_metadata",
    edits.evenly_spaced: "text_regularity",
    edits.impossible_date: "field_format",
}
EDIT_FOR = {name: edit for edit, names in EDITS.items() for name in names.split()}
NETWORKS = ("pasted_marks", "generated_crops", "inpainted_fields")  # see test_second_opinions.py
VOTERS = [name for category in PAPER_PROFILE.categories.values() for name in category.voters if name not in NETWORKS]


def erasures(page):
    return examine(page_of(page.rgb, PAPER_PROFILE.only([Category.T4])))[0].findings


def score_at(name, page, box):
    measured = page.view(load_signal(name).measure)
    if isinstance(measured, ScoreMap):
        cells = measured.cells[box.transformed(np.eye(3) / measured.cell_size).slices]
        return np.nan_to_num(cells).max()
    places = [(r.score, place) for r in measured.regions for place in (r.box, r.source or r.box)]
    return max((score for score, place in places if box is None or place.overlap(box) > 0.4), default=0)


@pytest.mark.parametrize("name", VOTERS)
def test_a_signal_responds_to_its_own_kind_of_edit(name):
    before, after, box = EDIT_FOR[name]()
    assert score_at(name, after, box) > 1.05 * max(score_at(name, before, box), 0) + 0.04


@pytest.mark.parametrize("shape", [(1, 1), (3, 400), (400, 9), (90, 70)])
@pytest.mark.parametrize("levels", [(0, 1), (255, 256), (0, 256)])
def test_every_signal_copes_with_a_tiny_blank_or_random_page(shape, levels):
    page = paper_page(np.random.default_rng(0).integers(*levels, (*shape, 3), dtype=np.uint8))
    for name in VOTERS:
        assert np.isfinite(load_signal(name).measure(page).scores).all(), name


def test_the_paper_profile_finds_an_erasure_and_passes_the_untouched_page():
    crooked = cv2.warpAffine(printed(), cv2.getRotationMatrix2D((0, 0), 0.4, 1), (896, 832), borderValue=(PAPER,) * 3)
    before, after, box = edits.pasted(paper_page(scanned(crooked)), printed([]), edits.BLANK)
    assert any(finding.box.iou(box) > 0.5 for finding in erasures(after))
    assert erasures(before) == []


def test_a_justified_line_is_vetoed():
    lines = [*LINES[:-1], "We  thank  you  and   wish  you  a  quick  end"]
    page = paper_page(scanned(printed(lines)))
    assert score_at("word_gaps", page, box_of(lines[-1], lines)) == 0


def test_a_widened_gap_is_boxed_from_the_word_before_to_the_word_after():
    lines = [line.replace("seen in", "seen   in") for line in LINES]
    region = max(load_signal("word_gaps").measure(paper_page(scanned(printed(lines)))).regions, key=lambda r: r.score)
    assert region.box.iou(box_of("seen   in", lines)) > 0.6
    assert region.details["stretch_factor"] == pytest.approx(2.7, abs=0.6)


@pytest.mark.parametrize(
    ("kind", "text", "label", "is_flawed"),
    [
        ("date", "29/02/2024", "", False),
        ("date", "२९/०२/२०२३", "", True),
        ("date", "01/01/2015", "Admitted", True),
        ("date", "01/01/1975", "Date of birth", False),
        ("amount", "Rs. 1,05,000.00", "", False),
        ("amount", "105,000", "", False),
        ("amount", "1,05,00", "", True),
        ("amount", "₹9,00,00,000", "", True),
        ("id", "LV//778812", "", True),
    ],
)
def test_format_rules(kind, text, label, is_flawed):
    assert bool(flaw(Field(kind, text, Box(0, 0, 1, 1), 1.0, label), datetime.date(2018, 9, 23))) == is_flawed
