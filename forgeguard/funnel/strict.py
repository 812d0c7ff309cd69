"""The strict stage: a candidate's votes become one confidence."""

import math

from forgeguard.config import CategoryConfig, FunnelConfig
from forgeguard.funnel.loose import Candidate, Vote


def counted_votes(candidate: Candidate, config: CategoryConfig) -> list[Vote]:
    return [
        vote
        for vote in candidate.votes
        if vote.deviations >= config.k
        and config.voters[vote.voter].weight
        and vote.region.score >= config.voters[vote.voter].threshold
    ]


def confidence(votes: list[Vote], config: CategoryConfig, funnel: FunnelConfig) -> float:
    """`agreement` is the agreeing voters' share of the weight; in `logistic` one decisive score is enough."""
    if len(votes) < funnel.min_agreeing:
        return 0.0
    if funnel.vote == "agreement":
        return sum(config.voters[v.voter].weight for v in votes) / sum(v.weight for v in config.voters.values())
    log_odds = config.bias + sum(config.voters[v.voter].weight * v.region.score for v in votes)
    return 0.5 + 0.5 * math.tanh(log_odds / 2)
