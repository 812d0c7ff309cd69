import cv2
import numpy as np
import pytest

from forgeguard.config import Limits
from forgeguard.errors import NotExamined, UsageError
from forgeguard.page.clean import clean, skew
from forgeguard.page.ocr import read_box, words
from forgeguard.page.tesseract import require_tesseract
from tests.support.pages import page_of
from tests.support.print_shop import LINES, PAPER_PROFILE, box_of, paper_page, printed, scanned


@pytest.mark.parametrize("profile", ["paper", "default"])
def test_words_on_a_small_crooked_page_map_back_to_its_pixels(profile):
    turn = cv2.getRotationMatrix2D((200, 100), -3, 0.55)
    rgb = cv2.warpAffine(scanned(printed(LINES[:5])), turn, (640, 300), borderMode=cv2.BORDER_REPLICATE)
    page = page_of(rgb, PAPER_PROFILE.model_copy(update={"profile": profile}))
    word = next(word for word in page.view(words) if word.text == "Verma")
    assert page.view(skew) == pytest.approx(3, abs=0.3)
    assert word.box.iou(box_of("Verma").transformed(turn)) > 0.7
    assert word.line == 1


def test_a_coarse_page_is_enlarged_and_a_fine_one_is_not():
    rgb = scanned(printed())
    assert clean(paper_page(rgb)).grey.shape == rgb.shape[:2]
    assert clean(paper_page(cv2.resize(rgb, None, fx=0.5, fy=0.5))).grey.shape[0] > 0.9 * len(rgb)


def test_one_box_is_read_alone():
    assert read_box(paper_page(scanned(printed())), box_of("12,500.00")) == "12,500.00"


def test_a_blank_page_has_no_words():
    assert words(paper_page(np.full((50, 50, 3), 255, np.uint8))) == []


def test_a_missing_program_or_language_names_the_install_command(monkeypatch, tmp_path):
    require_tesseract("eng")
    with pytest.raises(UsageError, match="no language 'xyz'.*install"):
        require_tesseract("eng+xyz")
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(UsageError, match="not installed.*install"):
        require_tesseract("eng")


@pytest.mark.parametrize(("script", "message"), [("exit 9", "status 9"), ("exec /bin/sleep 9", "did not finish")])
def test_a_crashed_or_hung_tesseract_leaves_the_text_unexamined(monkeypatch, tmp_path, script, message):
    (tmp_path / "tesseract").write_text(f"#!/bin/sh\n{script}\n")
    (tmp_path / "tesseract").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    config = PAPER_PROFILE.model_copy(update={"limits": Limits(seconds_per_page=2 if "exec" in script else 60)})
    with pytest.raises(NotExamined, match=message):
        words(page_of(printed(LINES[:1]), config))
