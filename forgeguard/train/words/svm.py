"""scikit-learn's support vector machines as torch modules, so that they are exported and run like the networks."""

import numpy as np
import torch
from sklearn.svm import SVC
from torch import Tensor, nn

from forgeguard.geometry import Array


class Svm(nn.Module):
    """Fitted as it is made, one class against the rest. Its margins stand in for logits."""

    def __init__(self, features: Tensor, labels: Array, classes: int, linear: bool, penalty: float) -> None:
        super().__init__()
        self.linear, self.gamma = linear, 1 / max(float(features.var(0).sum()), 1e-6)
        self.register_buffer("support", features)
        kernel = self._kernel(features).double().numpy()
        weights, offsets = np.zeros((len(labels), classes), np.float32), np.zeros(classes, np.float32)
        for column in range(1 if classes == 2 else 0, classes):  # of two classes, the first keeps a logit of 0
            machine = SVC(C=penalty, kernel="precomputed").fit(kernel, labels == column)
            weights[machine.support_, column], offsets[column] = machine.dual_coef_[0], machine.intercept_[0]
        used = torch.from_numpy(weights.any(axis=1))
        self.support = features[used]
        self.register_buffer("weights", torch.from_numpy(weights)[used])
        self.register_buffer("offsets", torch.from_numpy(offsets))

    def forward(self, features: Tensor) -> Tensor:
        return self._kernel(features) @ self.weights + self.offsets

    def _kernel(self, features: Tensor) -> Tensor:
        products = features @ self.support.T
        if self.linear:
            return products
        distances = features.square().sum(1, keepdim=True) + self.support.square().sum(1) - 2 * products
        return (-self.gamma * distances).exp()
