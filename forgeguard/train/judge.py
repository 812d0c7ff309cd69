"""A small network that turns measurements into log-odds: of a copy, a generator or an edited field."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from forgeguard.geometry import Array

_MEMBERS = 4
_HIDDEN = 24
_LEAST_STEPS = 700


class Judge(nn.Module):
    """The mean of a few two-layer networks, which is steadier on unfamiliar pages than any one of them."""

    def __init__(self, features: Tensor) -> None:
        super().__init__()
        self.register_buffer("mean", features.mean(0))
        self.register_buffer("spread", features.std(0) + 1e-3)
        self.members = nn.ModuleList(
            nn.Sequential(nn.Linear(features.shape[1], _HIDDEN), nn.Softplus(), nn.Linear(_HIDDEN, 1))
            for _ in range(_MEMBERS)
        )

    def opinions(self, features: Tensor, jitter: float = 0.0) -> Tensor:
        standard = ((features - self.mean) / self.spread).clamp(-6, 6)
        if jitter:
            standard = standard + jitter * torch.randn_like(standard)
        return torch.cat([member(standard) for member in self.members], 1)

    def forward(self, features: Tensor) -> Tensor:
        return self.opinions(features).mean(1)


class Panel(nn.Module):
    """Judges of several questions about the same measurements, with a column of answers each."""

    def __init__(self, judges: list[Judge]) -> None:
        super().__init__()
        self.judges = nn.ModuleList(judges)

    def forward(self, features: Tensor) -> Tensor:
        return torch.stack([judge(features) for judge in self.judges], 1)


def fit_judge(measurements: Array, answers: Array, seed: int, passes: int = 40, batch_size: int = 2048) -> Judge:
    torch.manual_seed(seed)
    features, truth = torch.from_numpy(measurements), torch.from_numpy(answers).float()
    judge = Judge(features)
    optimiser = torch.optim.AdamW(judge.parameters(), weight_decay=0.05)
    steps = max(passes * len(features) // batch_size, _LEAST_STEPS)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 0.02, total_steps=steps)
    for _ in range(steps):
        batch = torch.randint(len(features), (batch_size,))
        opinions = judge.opinions(features[batch], jitter=0.15)
        loss = functional.binary_cross_entropy_with_logits(opinions, truth[batch, None].expand_as(opinions))
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
        schedule.step()
    return judge.eval()
