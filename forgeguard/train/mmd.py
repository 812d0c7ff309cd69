"""Maximum mean discrepancy: a loss that makes a network describe two domains alike."""

import torch
from torch import Tensor

_BANDWIDTHS = (0.25, 0.5, 1.0, 2.0, 4.0)  # times the mean squared distance between the vectors


def mmd(source: Tensor, target: Tensor) -> Tensor:
    """Squared MMD under Gaussian kernels between two batches shaped (count, features), whose counts may differ.

    It lies between 0 and 2. The kernels' width follows the vectors' spread, so shrinking them does not lower it.
    An empty batch gives 0.
    """
    vectors = torch.cat([source, target]).float()
    if not len(source) or not len(target):
        return vectors.sum() * 0
    with torch.autocast(vectors.device.type, enabled=False):  # half precision loses the small distances
        vectors = vectors - vectors.mean(0)
        lengths = vectors.square().sum(1)
        distances = (lengths[:, None] + lengths - 2 * vectors @ vectors.T).clamp(min=0)
        distances = distances / (distances.mean() + 1e-12)
        kernel = torch.stack([(-distances / width).exp() for width in _BANDWIDTHS]).mean(0)
    split = len(source)
    return kernel[:split, :split].mean() + kernel[split:, split:].mean() - 2 * kernel[:split, split:].mean()
