"""An exported network in eight bits: its arithmetic, or only its file."""

import tempfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import onnx
from onnx import helper, numpy_helper
from onnxruntime import quantization

from forgeguard.geometry import Array
from forgeguard.train.courses import COURSES
from forgeguard.train.crops import Crops

_FEWEST_QUANTISED = 8000
_SAMPLES = 100
_IN_INTEGERS = ["Conv", "Add", "Relu", "Resize", "Concat", "AveragePool"]


class _Samples(quantization.CalibrationDataReader):
    def __init__(self, crops: Crops) -> None:
        planes, colour = crops.batch(np.random.default_rng(0), _SAMPLES, COURSES["localiser"].window)[:2]
        self._left: Iterator[tuple[Array, Array]] = zip(planes[:, None], colour[:, None], strict=True)

    def get_next(self) -> dict[str, Array] | None:
        pair = next(self._left, None)
        return {"planes": pair[0].astype(np.float32), "colour": pair[1].astype(np.float32)} if pair else None


def compute_in_bytes(path: Path, crops: Crops) -> None:
    """Integer convolutions, scaled to what these crops excite. The network then takes little over half the time."""
    with tempfile.TemporaryDirectory() as folder:
        floats = Path(folder, "floats.onnx")
        quantization.quant_pre_process(path, floats, skip_symbolic_shape=True)
        *hidden, last = [node for node in onnx.load(floats).graph.node if node.op_type == "Conv"]
        # The logits keep their precision, and integers are slower than floats over an input's few channels.
        exact = [last, *(node for node in hidden if "/to_2/" in node.name or "/colour/" in node.name)]
        quantization.quantize_static(
            floats,
            path,
            _Samples(crops),
            op_types_to_quantize=_IN_INTEGERS,
            nodes_to_exclude=[node.name for node in exact],
            per_channel=True,
            reduce_range=True,  # 8-bit weights overflow on processors without VNNI, which would change the answers
            activation_type=quantization.QuantType.QUInt8,
        )


def store_as_bytes(path: Path) -> None:
    """Large weights become int8 with a scale for each filter. They are floats again once the file is loaded.

    That quarters the file and leaves the arithmetic exact, for networks that were not built for integers.
    """
    model = onnx.load(path)
    graph = model.graph
    for stored in list(graph.initializer):
        weights, name = numpy_helper.to_array(stored), stored.name
        if weights.ndim == 4 and weights.size >= _FEWEST_QUANTISED:
            scale = np.abs(weights).max(axis=(1, 2, 3), keepdims=True) / 127 + np.float32(1e-12)
            stored.CopyFrom(numpy_helper.from_array(np.round(weights / scale).astype(np.int8), f"{name}.bytes"))
            graph.initializer.append(numpy_helper.from_array(scale, f"{name}.scale"))
            graph.node.insert(0, helper.make_node("Mul", [f"{name}.floats", f"{name}.scale"], [name]))
            graph.node.insert(
                0, helper.make_node("Cast", [f"{name}.bytes"], [f"{name}.floats"], to=onnx.TensorProto.FLOAT)
            )
    onnx.save(model, path)
