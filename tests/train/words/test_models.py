import numpy as np
import pytest

pytest.importorskip("timm")

from forgeguard.page.networks import run_network  # noqa: E402
from forgeguard.train.mmd import mmd  # noqa: E402
from forgeguard.train.words.models import BACKBONES, MODELS, patch_network  # noqa: E402
from forgeguard.train.words.trainer import Examples, Lesson, answers  # noqa: E402
from tests.support.words import noisy_words  # noqa: E402

LARGE = [name for name in MODELS if name.split("-")[1] in BACKBONES]


def examples(model, chosen=np.s_[:]):
    words = noisy_words()[chosen]
    return Examples(words.read(model.reader), words.forged)


def assert_the_file_agrees(model, fitted, inputs, path):
    expected = answers(fitted, inputs[:5]).numpy()
    model.save(fitted, inputs[:2], path)
    assert np.allclose(run_network(path, {"words": inputs[:5].astype(np.float32)}), expected, atol=5e-3)


@pytest.mark.parametrize("name", [name for name in MODELS if name not in LARGE])
def test_a_small_model_learns_an_easy_task_and_its_file_agrees(name, tmp_path):
    model = MODELS[name]
    learnt = examples(model, np.s_[:80])
    fitted = model.fitted(Lesson(learnt, steps=40), seed=0)
    assert (answers(fitted, learnt.inputs).argmax(1).numpy() == learnt.labels).mean() > 0.75
    assert_the_file_agrees(model, fitted, learnt.inputs, tmp_path / "model.onnx")


@pytest.mark.parametrize("name", [name for name in LARGE if name.endswith("-edges")])
def test_a_backbone_takes_the_edge_layers_and_its_file_agrees(name, tmp_path):
    learnt = examples(MODELS[name], np.s_[:6])
    fitted = MODELS[name].fitted(Lesson(learnt, steps=1, pretrained=False), seed=0)
    assert_the_file_agrees(MODELS[name], fitted, learnt.inputs, tmp_path / "model.onnx")


def test_mmd_makes_a_network_describe_two_domains_alike():
    model = patch_network(3, (32, 32))
    target = examples(model, np.s_[:40])
    source = Examples(255 - target.inputs, target.labels)

    def discrepancy(weight):
        fitted = model.fitted(Lesson(target, 25, source, weight), seed=0)
        return mmd(*(answers(fitted.describe, domain.inputs) for domain in (target, source)))

    assert discrepancy(10) < 0.5 * discrepancy(0)
