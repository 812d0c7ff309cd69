"""Each word as judged by the config's `word_model`. The score is the model's log-odds of an edit, plus 6."""

from collections.abc import Callable
from pathlib import Path

import numpy as np

from forgeguard.errors import UsageError
from forgeguard.geometry import Array, Box
from forgeguard.page import Page
from forgeguard.page.ink import ink
from forgeguard.page.layout import layout
from forgeguard.page.network_input import reduced
from forgeguard.page.networks import EVEN_ODDS, network_metadata, run_network
from forgeguard.page.origin import CAPTURED
from forgeguard.page.word_crops import WORD_MARGIN, WordCrop, is_word_sized
from forgeguard.signals import Region, Regions
from forgeguard.signals._word_inputs import READER_KEY, READERS, VERSION, VERSION_KEY

APPLIES_TO = CAPTURED

_BATCH = 32
_SEEN = "This word looks more like the edited words that the word model was trained on than like the genuine ones."


def measure(page: Page) -> Regions:
    if not (model := page.config.word_model):
        raise UsageError("config: word_model has a vote but no model. Add the line: word_model: PATH.onnx")
    read = _reader(model)
    rgb, factor = reduced(page.rgb, page.view(ink).text_height)
    shrink, grow = np.eye(3) / factor, np.eye(3) * factor
    inks = (word.box.transformed(shrink) for word in page.view(layout).words)
    boxes: list[Box] = [box.padded(WORD_MARGIN) for box in inks if is_word_sized(box)]
    regions = []
    for start in range(0, len(boxes), _BATCH):
        batch = boxes[start : start + _BATCH]
        inputs = np.array([read(WordCrop.around(rgb, box)) for box in batch], np.float32)
        for box, (genuine, edited) in zip(batch, run_network(model, {"words": inputs}).tolist(), strict=True):
            regions.append(Region(box.transformed(grow), max(EVEN_ODDS + edited - genuine, 0), _SEEN))
    return Regions(regions)


def _reader(model: Path) -> Callable[[WordCrop], Array]:
    metadata = network_metadata(model)
    if metadata.get(VERSION_KEY) != VERSION or metadata.get(READER_KEY) not in READERS:
        raise UsageError(f"config: word_model: {model} is not a word model of version {VERSION}. Run: forgeguard train")
    return READERS[metadata[READER_KEY]]
