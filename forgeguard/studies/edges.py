"""Do edge layers help? After "Enhancing Document Forgery Detection with Edge-Focused Deep Learning"."""

import tempfile
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import cv2
import numpy as np
from torch import nn

from forgeguard.evaluate.metrics import figure
from forgeguard.geometry import Array
from forgeguard.page.networks import run_network
from forgeguard.studies.setting import Setting
from forgeguard.studies.tables import Cell, Table
from forgeguard.train.words import models
from forgeguard.train.words.bootstrap import means
from forgeguard.train.words.cross_validation import CrossValidation, Trial
from forgeguard.train.words.edits import NORMAL
from forgeguard.train.words.models import LETTERS, Model
from forgeguard.train.words.networks import Window, middle
from forgeguard.train.words.pages import Supply
from forgeguard.train.words.store import digest
from forgeguard.train.words.trainer import Examples, Lesson, answers
from forgeguard.train.words.word_set import Forger, WordSet

_FORGER = Forger((NORMAL, "copy", NORMAL, "splice", NORMAL, "insert"), per_page=30)
_TIMED_WINDOW = (128, 128)  # the paper's
_TIMINGS = 60
_BACKBONES = {  # and the paper's accuracy on its receipts
    "densenet121": ("DenseNet121", "0.57 to 0.73"),
    "resnet50": ("ResNet50", "0.54 to 0.61"),
    "vit": ("ViT", "0.58 to 0.80"),
}


@dataclass(frozen=True)
class _Rival:
    title: str
    model: Callable[[bool, Window], Model]  # with or without the edge layers
    steps: int
    paper: str | None = None
    observed: bool = False


def run(setting: Setting) -> list[Table]:
    words = setting.words(Supply(setting.scaled(48, 2), setting.seed, one_scanner=True, own=setting.own), _FORGER)
    folds, rivals = setting.cross_validation(words, words.forged), _rivals(setting)
    answered = [
        [folds.answers(_trial(rival, edges, setting)) for edges in (False, True)]
        for rival in setting.track(rivals, "Training", len(rivals), "models")
    ]
    return [_accuracy(rivals, answered, folds), _activation(answered[0], words), _latency(rivals, words, setting)]


def _rivals(setting: Setting) -> list[_Rival]:
    steps, fewer = setting.scaled(150, 2), setting.scaled(75, 1)  # the four costliest models take fewer
    shapes = [(3, 32)] if setting.is_tiny else [(kernel, width) for width in (32, 64, 128) for kernel in (3, 5, 7)]
    basic = [
        _Rival(
            f"CNN {kernel}x{kernel}, {width} wide",
            partial(models.basic_cnn, kernel=kernel, width=width),
            fewer if (kernel, width) == (7, 128) else steps,
            observed=(kernel, width) == shapes[0],
        )
        for kernel, width in shapes
    ]
    published = _Rival(
        "CNN 3x3, 32 wide, layers as published",
        lambda edges, window: models.basic_cnn(edges, window, as_published=edges),
        steps,
    )
    backbones = [
        _Rival(title, partial(models.backbone, name), fewer, paper)
        for name, (title, paper) in _BACKBONES.items()
        if name == "vit" or not setting.is_tiny
    ]
    return [*basic, published, *backbones, _Rival("CAE-SVM", lambda e, _: models.cae_svm(e), steps, "0.77 to 0.83")]


def _trial(rival: _Rival, edges: bool, setting: Setting) -> Trial:
    observe = _edge_activation if rival.observed else None
    return Trial(rival.model(edges, LETTERS), rival.steps, pretrained=not setting.is_tiny, observe=observe)


def _accuracy(rivals: Sequence[_Rival], answered: Sequence[Sequence[Array]], folds: CrossValidation) -> Table:
    rows: list[list[Cell]] = []
    for rival, both in zip(rivals, answered, strict=True):
        plain, edged = map(folds.scores, both)
        measures = (plain.accuracy, edged.accuracy, edged.accuracy - plain.accuracy, plain.f1, edged.f1)
        rows.append([rival.title, rival.steps, *map(figure, measures), rival.paper])
    method = (
        f"{len(folds.words):,} words of {len(set(folds.words.documents))} documents, half of them copied over, spliced "
        f"or retyped; {folds.fold.max() + 1} folds. Networks see the middle {LETTERS[0]} by {LETTERS[1]} px. "
        "The paper's figures are its accuracy on receipts."
    )
    headings = ("Model", "Steps", "Accuracy without", "Accuracy with", "Gain", "F1 without", "F1 with", "Paper")
    return Table("accuracy", "With and without edge layers", method, headings, rows, headings[2:5])


def _edge_activation(network: nn.Module, crops: Array) -> Array:
    """Mean, peak and deviation of the last convolution's output, where the crop has a tenth of its strongest edge."""
    last_convolution = answers(network.describe[:3], crops).mean(1).numpy()
    measures = []
    for grey, activation in zip(middle(crops, LETTERS).mean(1), last_convolution, strict=True):
        edges = np.abs(cv2.Sobel(grey, -1, 1, 0)) + np.abs(cv2.Sobel(grey, -1, 0, 1))
        on_edges = cv2.resize(activation, grey.shape[::-1])[edges >= 0.1 * edges.max()]
        measures.append((on_edges.mean(), on_edges.max(), on_edges.std()))
    return np.array(measures)


def _activation(both: Sequence[Array], words: WordSet) -> Table:
    plain, edged = (answered[:, 2:] for answered in both)
    everything, forged = np.full(len(words), True), words.forged == 1
    rows: list[list[Cell]] = [
        [title, *map(figure, means(words.documents[among], values[among])), paper]
        for title, values, among, paper in (
            ("Without edge layers", plain, everything, "2.22"),
            ("With edge layers", edged, everything, "3.36"),
            ("With, genuine words", edged, ~forged, "3.61"),
            ("With, forged words", edged, forged, "3.22"),
        )
    ]
    method = "The basic CNN's second convolution, averaged over its channels, on the edges of held-out words."
    headings = ("CNN 3x3, 32 wide", "Mean", "Peak", "Deviation", "Paper's mean")
    return Table("activation", "Activation on edges", method, headings, rows, headings[1:4])


def _latency(rivals: Sequence[_Rival], words: WordSet, setting: Setting) -> Table:
    rows: list[list[Cell]] = []
    for rival in setting.track(rivals, "Timing", len(rivals), "models"):
        pair = [rival.model(edges, _TIMED_WINDOW) for edges in (False, True)]
        timing = partial(_milliseconds, pair, words[:200], 1 if setting.is_tiny else _TIMINGS)
        plain, edged = setting.store.array("latency", digest(pair[1].name, setting.is_tiny), timing).tolist()
        rows.append([rival.title, plain, edged, 100 * (edged / plain - 1)])
    method = "Median CPU time for one 128 px square in ONNX Runtime, on one thread. The paper's layers add 66 to 108%."
    headings = ("Model", "Without, ms", "With, ms", "Added, %")
    return Table("latency", "Latency", method, headings, rows, headings[3:])


def _milliseconds(pair: Sequence[Model], words: WordSet, repeats: int) -> Array:
    """The models run by turns, so that whatever else the machine does slows both alike."""
    inputs = words.read(pair[0].reader).astype(np.float32)
    if pair[0].reader == "pixels":
        inputs = np.concatenate([inputs, inputs], axis=2)
    with tempfile.TemporaryDirectory() as folder:
        paths = [Path(folder, f"{model.name}.onnx") for model in pair]
        for model, path in zip(pair, paths, strict=True):
            model.save(model.fitted(Lesson(Examples(inputs, words.forged), 0, pretrained=False), 0), inputs[:1], path)
        clock = [time.thread_time()]
        for path in paths * (1 + repeats):
            run_network(path, {"words": inputs[:1]})
            clock.append(time.thread_time())
    return 1000 * np.median(np.diff(clock).reshape(-1, len(pair))[1:], axis=0)
