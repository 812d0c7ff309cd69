from pathlib import Path

import numpy as np
import pytest

from forgeguard.page import second_look
from forgeguard.page.network_input import CELL, Trace

SPOT = np.s_[100:110, 30:50]  # cells


def checked(monkeypatch, upright, upside_down):
    """With a network that gives the black spot these chances of an erasure. Returns its chance and the looks' areas."""
    areas = []

    def network(model, inputs):
        grey = inputs["planes"][0, 0, ::CELL, ::CELL]
        chances = np.zeros((1, len(Trace), *grey.shape), np.float32)
        chances[0, Trace.ERASED] = np.where(grey == 0, upside_down if areas else upright, 0.01)
        chances[0, Trace.NONE] = 1 - chances[0, Trace.ERASED]
        areas.append(grey.size)
        return chances

    monkeypatch.setattr(second_look, "run_network", network)
    cells = np.full((3, 320, 240), 255, np.uint8)
    cells[:, *SPOT] = 0
    planes = cells.repeat(CELL, 1).repeat(CELL, 2)
    erased = second_look.checked_chances_in(Path(), planes, cells[:2])[Trace.ERASED]
    assert np.allclose(erased[cells[0] > 0], 0.01)
    return erased[SPOT], areas


@pytest.mark.parametrize(("upside_down", "expected"), [(0.9, 0.9), (0.1, 0.5)])
def test_a_suspect_spot_gets_the_mean_log_odds_of_two_looks(monkeypatch, upside_down, expected):
    chance, (page, window) = checked(monkeypatch, 0.9, upside_down)
    assert np.allclose(chance, expected)
    assert window < page / 5


def test_a_quiet_page_is_looked_at_once(monkeypatch):
    assert len(checked(monkeypatch, 0.4, 0.9)[1]) == 1
