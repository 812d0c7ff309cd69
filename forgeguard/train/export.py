"""Trained networks as ONNX files, which a scan runs without torch."""

import warnings
from pathlib import Path

import torch
from torch import Tensor, nn

from forgeguard.page.upright import PATCH
from forgeguard.train.judge import Judge, Panel


class _Chances(nn.Module):
    def __init__(self, model: nn.Module) -> None:
        super().__init__()
        self.model = model

    def forward(self, planes: Tensor, colour: Tensor) -> Tensor:
        # Spelled out, since ONNX Runtime's softmax transposes the whole page twice.
        odds = self.model(planes, colour).clamp(-40, 40).exp()
        return odds / odds.sum(1, keepdim=True)


def export_dense(model: nn.Module, path: Path) -> None:
    inputs = {"planes": torch.zeros(1, 3, 128, 128), "colour": torch.zeros(1, 2, 32, 32)}
    export(_Chances(model.cpu().to(memory_format=torch.contiguous_format)), inputs, [2, 3], path)


def export_judge(judge: Judge, path: Path) -> None:
    export(judge, {"features": judge.mean[None]}, [0], path)


def export_panel(judges: list[Judge], path: Path) -> None:
    export(Panel(judges), {"features": judges[0].mean[None]}, [0], path)


def export_upright(model: nn.Module, path: Path) -> None:
    export(model, {"patches": torch.zeros(1, 1, PATCH, PATCH)}, [0], path)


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
