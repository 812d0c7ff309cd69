import subprocess
import sys

import numpy as np
import pytest
import yaml
from PIL import Image
from skimage.feature import graycomatrix, graycoprops

import forgeguard
from forgeguard.assets import MODELS
from forgeguard.config import load_config
from forgeguard.errors import UsageError
from forgeguard.geometry import Box
from forgeguard.signals._word_inputs import texture
from tests.support.scans import sheet

SILENCED = {name: {"weight": 0} for name in load_config().categories["T4"].voters}
VOTERS = SILENCED | {"word_model": {"weight": 1, "threshold": 6, "adaptive": False}}
VOTE = yaml.safe_dump({"categories": {"T4": {"bias": -6.7, "voters": VOTERS}}})


@pytest.fixture
def page(tmp_path):
    Image.fromarray(sheet().rgb[:600]).save(tmp_path / "page.png")
    return tmp_path / "page.png"


def test_texture_agrees_with_scikit_image():
    levels = np.random.default_rng(0).integers(90, 120, (20, 31), np.uint8).cumsum(1, np.uint8)
    matrix = graycomatrix(levels, [1], np.arange(4) * np.pi / 4, symmetric=True).sum(3, keepdims=True)
    expected = [graycoprops(matrix, name).item() for name in ("contrast", "homogeneity", "ASM", "correlation")]
    assert texture(levels) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("line", "cause"), [("", "has a vote but no model"), (f"word_model: {MODELS / 'upright.onnx'}", "not a word model")]
)
def test_a_vote_without_a_word_model_is_refused(line, cause, page, tmp_path):
    (tmp_path / "config.yaml").write_text(VOTE + line)
    with pytest.raises(UsageError, match=cause):
        forgeguard.scan(page, config=tmp_path / "config.yaml", only=["T4"])


def test_a_trained_model_finds_a_word_like_those_it_learnt_and_scans_without_torch(page, tmp_path):
    pytest.importorskip("torch")
    from forgeguard.train.words.models import RGB_GLCM_SVM
    from forgeguard.train.words.pages import Source, word_boxes
    from forgeguard.train.words.recipes import examples_for, write_model
    from forgeguard.train.words.trainer import Lesson
    from forgeguard.train.words.word_set import Forger

    rng = np.random.default_rng(0)
    examples = examples_for(RGB_GLCM_SVM, Forger(("normal", "noise"), 200), [Source(sheet(), "one")], rng)
    write_model(RGB_GLCM_SVM, Lesson(examples, 0), 0, tmp_path / "models" / "svm.onnx")
    config = tmp_path / "config.yaml"
    config.write_text(VOTE + "word_model: models/svm.onnx")
    assert not forgeguard.scan(page, config=config, only=["T4"]).findings

    rgb = sheet().rgb[:600].copy()
    word = max(word_boxes(sheet().cropped(Box(0, 0, rgb.shape[1], 600))), key=lambda box: box.y)
    rgb[word.slices] = np.clip(rgb[word.slices] + rng.normal(0, 15, (word.h, word.w, 3)), 0, 255)
    Image.fromarray(rgb).save(page)
    [finding] = forgeguard.scan(page, config=config, only=["T4"]).findings
    assert finding.box.iou(word) > 0.5
    assert "word_model" in [evidence.signal for evidence in finding.evidence]
    script = "import sys, forgeguard; forgeguard.scan(sys.argv[1], config=sys.argv[2]); print('torch' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", script, page, config], text=True) == "False\n"
