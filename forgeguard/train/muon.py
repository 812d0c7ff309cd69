"""Muon (Jordan et al., 2024) for the hidden convolutions, and Adam for the rest."""

import torch
from torch import Tensor, nn

_MUON_RATE = 0.007
_ADAM_RATE = 0.002
_DECAY = 0.02


class Optimiser:
    """torch's own Muon takes only matrices and works in bfloat16, which most CPUs emulate slowly."""

    def __init__(self, model: nn.Module) -> None:
        self._model = model
        hidden = [layer.weight for layer in model.modules() if isinstance(layer, nn.Conv2d) and layer.bias is None]
        self._momenta = {weight: torch.zeros_like(weight) for weight in hidden}
        self._adam = torch.optim.Adam([p for p in model.parameters() if p not in self._momenta], fused=True)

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
                direction = _orthogonal(weight.grad.lerp(momentum, 0.9).flatten(1))
                weight.mul_(1 - rate * _DECAY).sub_(direction.view(weight.shape), alpha=rate)


def _orthogonal(matrix: Tensor) -> Tensor:
    """Newton-Schulz iteration, with the published quintic coefficients."""
    matrix = matrix / (matrix.norm() + 1e-7)
    for _ in range(4):
        gram = matrix @ matrix.T
        matrix = 3.4445 * matrix + (-4.7750 * gram + 2.0315 * gram @ gram) @ matrix
    return matrix
