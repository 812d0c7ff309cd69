import pytest

torch = pytest.importorskip("torch")

from forgeguard.train.mmd import mmd  # noqa: E402


def test_the_loss_is_zero_for_one_batch_and_grows_as_domains_part():
    torch.manual_seed(0)
    source, target = torch.randn(64, 16), torch.randn(40, 16)
    losses = [mmd(source, target + shift).item() for shift in (0, 0.5, 2)]
    assert mmd(source, source).item() == pytest.approx(0, abs=1e-6)
    assert losses == sorted(losses) and losses[0] < 0.03 and losses[2] > 0.3


def test_shrinking_the_features_does_not_lower_the_loss():
    torch.manual_seed(0)
    source, target = torch.randn(32, 8), torch.randn(32, 8) + 1
    assert mmd(source / 100, target / 100).item() == pytest.approx(mmd(source, target).item(), rel=1e-3)


def test_descent_brings_the_domains_together():
    torch.manual_seed(0)
    source, target, shift = torch.randn(64, 4), torch.randn(64, 4), torch.full((4,), 2.0, requires_grad=True)
    optimiser = torch.optim.Adam([shift], 0.1)
    for _ in range(60):
        optimiser.zero_grad()
        mmd(source, target + shift).backward()
        optimiser.step()
    assert shift.abs().max() < 0.6


def test_empty_and_constant_batches_cost_nothing():
    assert mmd(torch.zeros(0, 4), torch.ones(3, 4)) == 0
    assert mmd(torch.ones(2, 4), torch.ones(3, 4)) == 0
