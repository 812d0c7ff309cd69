"""Muon (Jordan et al., 2024) for convolution weights: momentum, made orthogonal before each step."""

from collections.abc import Iterable

import torch
from torch import Tensor


class Muon:
    """torch's own takes only matrices and works in bfloat16, which most CPUs emulate slowly."""

    def __init__(self, weights: Iterable[Tensor], decay: float = 0.02) -> None:
        self.weights = list(weights)
        self.momenta = [torch.zeros_like(weight) for weight in self.weights]
        self.decay = decay

    @torch.no_grad()
    def step(self, rate: float) -> None:
        for weight, momentum in zip(self.weights, self.momenta, strict=True):
            momentum.lerp_(weight.grad, 0.1)
            direction = _orthogonal(weight.grad.lerp(momentum, 0.9).flatten(1))
            weight.mul_(1 - rate * self.decay).sub_(direction.view(weight.shape), alpha=rate)


def _orthogonal(matrix: Tensor) -> Tensor:
    """Newton-Schulz iteration, with the published quintic coefficients."""
    matrix = matrix / (matrix.norm() + 1e-7)
    for _ in range(4):
        gram = matrix @ matrix.T
        matrix = 3.4445 * matrix + (-4.7750 * gram + 2.0315 * gram @ gram) @ matrix
    return matrix
