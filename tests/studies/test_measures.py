import cv2
import numpy as np
import pytest

pytest.importorskip("torch")

from forgeguard.evaluate.metrics import Figure  # noqa: E402
from forgeguard.studies.complexity import complexity, sift_distance  # noqa: E402
from forgeguard.studies.families import uses_network  # noqa: E402
from forgeguard.studies.tables import Table  # noqa: E402
from forgeguard.studies.variants import replayed, with_only  # noqa: E402
from tests.support.labelled import made_up_cases, voting  # noqa: E402


def lettered(text):
    return cv2.putText(np.full((60, 200), 255, np.uint8), text, (5, 40), cv2.FONT_HERSHEY_SIMPLEX, 1, 0, 2)


def test_a_disc_has_the_least_perimetric_complexity_and_a_word_far_more():
    disc = cv2.circle(np.full((200, 200), 255, np.uint8), (100, 100), 80, 0, -1)
    assert complexity(disc)[1] == pytest.approx(1, abs=0.12)
    assert complexity(lettered("amount"))[1] > 10


def test_sift_distance_is_zero_for_the_same_word_and_undefined_for_blank_paper():
    assert sift_distance(lettered("amount"), lettered("amount")) == 0
    assert sift_distance(lettered("amount"), lettered("total")) > 100
    assert np.isnan(sift_distance(lettered("amount"), lettered("")))


def test_a_signal_is_a_networks_if_any_view_that_it_uses_is():
    assert all(map(uses_network, ["localiser", "page_seams", "glyph_twins", "word_model"]))
    assert not any(map(uses_network, ["jpeg_lattice", "block_dct", "ocr_content", "pdf_overlay"]))


def test_a_replay_without_a_signal_finds_what_a_weight_of_zero_finds():
    cases, config = made_up_cases(20), voting()
    silenced = config.model_copy(deep=True)
    for own in silenced.categories.values():
        own.voters["idle"] = own.voters["idle"].model_copy(update={"weight": 0})
    without = replayed(cases, with_only(config, {"telling"}))
    assert without == [case.outcome(silenced) for case in cases] != replayed(cases, config)


def test_a_figure_is_one_cell_in_markdown_and_three_columns_in_csv():
    table = Table("t", "Title", "How.", ("Model", "F1"), [["a", Figure(value=0.5, low=-0.001, high=0.75)], ["b", None]])
    assert table.markdown().endswith("| a | 0.50 (0.00 to 0.75) |\n| b | - |\n")
    assert table.csv().splitlines() == ["Model,F1,F1 low,F1 high", "a,0.5,-0.001,0.75", "b,,,"]
