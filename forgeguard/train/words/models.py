"""Each paper's model: how it reads a crop, and how it is fitted."""

import warnings
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import onnx
import torch
from torch import nn
from torch.nn import functional

from forgeguard.geometry import Array
from forgeguard.page.word_crops import COLUMNS
from forgeguard.signals._word_inputs import READER_KEY, VERSION, VERSION_KEY
from forgeguard.train.export import export
from forgeguard.train.words import networks
from forgeguard.train.words.networks import Standardise, Window, WordNetwork
from forgeguard.train.words.svm import Svm
from forgeguard.train.words.trainer import Lesson, answers, as_floats, descend, teach

LETTERS = (32, 32)  # what the edge paper's networks see; their cost grows with its area
PATCH = (64, 64)
WHOLE_WORD = (48, COLUMNS)
BACKBONES = {  # timm's name, and the learning rate
    "densenet121": ("densenet121.ra_in1k", 1e-3),
    "resnet50": ("resnet50.a1_in1k", 1e-3),
    "vit": ("vit_tiny_patch16_224.augreg_in21k_ft_in1k", 1e-4),
}
_RATE = 3e-3


@dataclass(frozen=True)
class Model:
    name: str
    reader: str
    fit: Callable[[Lesson], nn.Module]

    def fitted(self, lesson: Lesson, seed: int) -> nn.Module:
        torch.manual_seed(seed)
        return self.fit(lesson).eval()

    def save(self, fitted: nn.Module, example: Array, path: Path) -> None:
        """As ONNX, which names its reader. `example` is a batch of that reader's values."""
        with warnings.catch_warnings(action="ignore", category=torch.jit.TracerWarning):  # of timm's size checks
            export(fitted.to(memory_format=torch.contiguous_format), {"words": as_floats(example)}, [0], path)
        stored = onnx.load(path)
        onnx.helper.set_model_props(stored, {VERSION_KEY: VERSION, READER_KEY: self.reader})
        onnx.save(stored, path)


def basic_cnn(
    edges: bool, window: Window = LETTERS, kernel: int = 3, width: int = 32, as_published: bool = False
) -> Model:
    def build(lesson: Lesson) -> WordNetwork:
        return networks.basic_cnn(lesson.examples.classes, window, kernel, width, edges, as_published)

    shape = "" if (kernel, width) == (3, 32) else f"-{kernel}-{width}"
    return _network(f"word-cnn{shape}{'-edges' * edges}{'-as-published' * as_published}", "pixels", build)


def backbone(name: str, edges: bool, window: Window = LETTERS) -> Model:
    weights, rate = BACKBONES[name]

    def build(lesson: Lesson) -> WordNetwork:
        return networks.backbone(lesson.examples.classes, window, weights, edges, lesson.pretrained)

    return _network(f"word-{name}{'-edges' * edges}", "pixels", build, rate)


def patch_network(depth: int, window: Window = PATCH, name: str = "") -> Model:
    return _network(
        name or f"patch-{depth}",
        "pixels",
        lambda lesson: networks.patch_network(lesson.examples.classes, window, depth),
    )


def cae_svm(edges: bool) -> Model:
    return Model(f"cae-svm{'-edges' * edges}", "square", partial(_fit_cae_svm, edges))


def _network(name: str, reader: str, build: Callable[[Lesson], WordNetwork], rate: float = _RATE) -> Model:
    return Model(name, reader, lambda lesson: teach(build(lesson), rate, lesson))


def _fit_cae_svm(edges: bool, lesson: Lesson) -> nn.Module:
    autoencoder, batches = networks.Autoencoder(edges), lesson.examples.batches()

    def loss() -> torch.Tensor:
        squares, _ = next(batches)
        return functional.mse_loss(autoencoder(squares), squares / 255)

    descend(autoencoder, loss, _RATE, lesson)
    return _with_svm(nn.Sequential(autoencoder.encode, nn.Flatten()), lesson, linear=False, penalty=3)


def _fit_glcm_svm(linear: bool, penalty: float, lesson: Lesson) -> nn.Module:
    return _with_svm(Standardise(as_floats(lesson.examples.inputs)), lesson, linear, penalty)


def _with_svm(describe: nn.Module, lesson: Lesson, linear: bool, penalty: float) -> nn.Module:
    examples = lesson.examples
    machine = Svm(answers(describe, examples.inputs), examples.labels, examples.classes, linear, penalty)
    return nn.Sequential(describe, machine)


FEATURE_CNN = _network(
    "feature-cnn",
    "quality",
    lambda lesson: networks.feature_cnn(lesson.examples.classes, as_floats(lesson.examples.inputs)),
    rate=1e-3,
)
GLCM_SVM = Model("glcm-svm", "glcm-64", partial(_fit_glcm_svm, True, 1))
RGB_GLCM_SVM = Model("rgb-glcm-svm", "glcm-100", partial(_fit_glcm_svm, False, 100))
ELA_CNN = _network(
    "ela-cnn", "error-level", lambda lesson: networks.error_level_cnn(lesson.examples.classes, WHOLE_WORD)
)
GRAIN_CNN = patch_network(5, WHOLE_WORD, "grain-cnn")

MODELS = {
    model.name: model
    for model in (
        *(basic_cnn(edges) for edges in (False, True)),
        *(backbone(name, edges) for name in BACKBONES for edges in (False, True)),
        *(cae_svm(edges) for edges in (False, True)),
        *(patch_network(depth) for depth in (3, 5, 18)),
        *(FEATURE_CNN, GLCM_SVM, RGB_GLCM_SVM, ELA_CNN, GRAIN_CNN),
    )
}
