"""Trained networks as ONNX files, which a scan runs without torch."""

import warnings
from pathlib import Path

import numpy as np
import onnx
import torch
from onnx import helper, numpy_helper
from torch import Tensor, nn

from forgeguard.page.upright import PATCH
from forgeguard.train.judge import Judge

_FEWEST_QUANTISED = 8000


class _Chances(nn.Module):
    def __init__(self, model: nn.Module) -> None:
        super().__init__()
        self.model = model

    def forward(self, planes: Tensor, colour: Tensor) -> Tensor:
        # Spelled out, since ONNX Runtime's softmax transposes the whole page twice.
        odds = self.model(planes, colour).clamp(-40, 40).exp()
        return odds / odds.sum(1, keepdim=True)


def export_dense(model: nn.Module, path: Path, quantised: bool) -> None:
    inputs = {"planes": torch.zeros(1, 3, 128, 128), "colour": torch.zeros(1, 2, 32, 32)}
    export(_Chances(model.cpu().to(memory_format=torch.contiguous_format)), inputs, [2, 3], path)
    if quantised:
        _store_as_bytes(path)


def export_judge(judge: Judge, path: Path) -> None:
    export(judge, {"features": judge.mean[None]}, [0], path)


def export_upright(model: nn.Module, path: Path) -> None:
    export(model, {"patches": torch.zeros(1, 1, PATCH, PATCH)}, [0], path)


def _store_as_bytes(path: Path) -> None:
    """Large weights become int8 with a scale for each filter. They are floats again once the file is loaded.

    That quarters the file and leaves the arithmetic exact, which traces a few grey levels deep need.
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


def export(model: nn.Module, inputs: dict[str, Tensor], free_axes: list[int], path: Path) -> None:
    axes = {name: {axis: f"{name}_{axis}" for axis in free_axes} for name in (*inputs, "answer")}
    # The tracing exporter is deprecated, but the newer one needs another package and records source paths.
    with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
        torch.onnx.export(
            model.eval(),
            tuple(inputs.values()),
            path,
            input_names=list(inputs),
            output_names=["answer"],
            dynamic_axes=axes,
            dynamo=False,
        )
