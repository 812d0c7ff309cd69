"""Muon (Jordan et al., 2024) for the hidden convolutions, and Adam for the rest."""

import torch
from torch import Tensor, nn

from forgeguard.synth.accelerator import mixed_precision

_MUON_RATE = 0.007
_ADAM_RATE = 0.0015
_DECAY = 0.03


class Optimiser:
    """torch's own Muon takes only matrices and always works in bfloat16, which many CPUs emulate slowly."""

    def __init__(self, model: nn.Module, muon: bool = True) -> None:
        """Muon's large steps would soon undo pretrained weights."""
        self._model = model
        hidden = [layer.weight for layer in model.modules() if isinstance(layer, nn.Conv2d) and layer.bias is None]
        self._momenta = {weight: torch.zeros_like(weight) for weight in hidden if muon}
        rest = [weight for weight in model.parameters() if weight not in self._momenta]
        self._adam = torch.optim.Adam(rest, fused=True)

    def step(self, loss: Tensor, pace: float) -> None:
        """`pace` scales the learning rates."""
        self._model.zero_grad()
        loss.backward()
        self._adam.param_groups[0]["lr"] = _ADAM_RATE * pace
        self._adam.step()
        rate = _MUON_RATE * pace
        with torch.no_grad():
            for weight, momentum in self._momenta.items():
                momentum.lerp_(weight.grad, 0.1)
                with mixed_precision(weight.device):
                    direction = _orthogonal(weight.grad.lerp(momentum, 0.9).flatten(1))
                weight.mul_(1 - rate * _DECAY).sub_(direction.view(weight.shape), alpha=rate)


def _orthogonal(matrix: Tensor) -> Tensor:
    """Newton-Schulz iteration, with the published quintic coefficients."""
    matrix = matrix / (matrix.norm() + 1e-7)
    for _ in range(4):
        gram = matrix @ matrix.T
        matrix = torch.addmm(matrix, torch.addmm(gram, gram, gram, beta=-4.7750, alpha=2.0315), matrix, beta=3.4445)
    return matrix
