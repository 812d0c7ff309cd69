"""The costly half of a page's scan. What it keeps is small, holds no pixels, and is all that a decision needs."""

from dataclasses import dataclass

from forgeguard.config import Config
from forgeguard.errors import NotExamined, UsageError, described
from forgeguard.funnel.loose import Candidate, candidates
from forgeguard.funnel.strict import confidence, counted_votes
from forgeguard.geometry import Box
from forgeguard.page import Page
from forgeguard.page.printed import printed_box
from forgeguard.results import Category
from forgeguard.signals import Measurement, applies, load_signal, signal_names

_NEAR_MISS = 0.7  # of a category's threshold


@dataclass(frozen=True)
class Survey:
    candidates: dict[Category, list[Candidate]]
    page_box: Box
    printed_box: Box  # the page without its blank margins, where there is a candidate to judge by it
    problems: list[str]  # checks that could not run


def voting_signals(config: Config) -> list[str]:
    names = {
        signal_of(name): f"categories.{category}.voters.{name}"
        for category, settings in config.categories.items()
        for name, voter in settings.voters.items()
        if voter.weight
    }
    known = signal_names()
    for name, place in names.items():
        if name not in known:
            raise UsageError(f"config: {place}: no such signal. The signals are: {', '.join(known)}")
    return list(names)


def costly_signals(config: Config) -> list[str]:
    """Those that vote only on suspicion, wherever they vote."""
    voters = [(name, voter) for settings in config.categories.values() for name, voter in settings.voters.items()]
    voting = [(signal_of(name), voter) for name, voter in voters if voter.weight]
    always = {signal for signal, voter in voting if not voter.on_suspicion}
    return list(dict.fromkeys(signal for signal, _ in voting if signal not in always))


def signal_of(voter: str) -> str:
    return voter.partition(".")[0]


def survey(page: Page) -> Survey:
    config = page.config
    costly = costly_signals(config)
    problems: list[str] = []
    measurements = _measured(page, [name for name in voting_signals(config) if name not in costly], problems)
    found = _candidates(measurements, config)
    if has_suspect(found, config):
        found = _candidates(measurements | _measured(page, costly, problems), config)
    whole = Box(0, 0, page.width, page.height)
    return Survey(found, whole, printed_box(page) if any(found.values()) else whole, list(dict.fromkeys(problems)))


def _measured(page: Page, names: list[str], problems: list[str]) -> dict[str, Measurement]:
    measurements = {}
    for name in names:
        if not applies(name, page):
            continue
        try:
            measurements[name] = page.view(load_signal(name).measure)
        except NotExamined as problem:
            problems.append(str(problem))
        except (UsageError, MemoryError):
            raise
        except Exception as error:  # one signal's bug must not hide what the others find
            problems.append(f"its examination failed: {described(error)}")
    return measurements


def _candidates(measurements: dict[str, Measurement], config: Config) -> dict[Category, list[Candidate]]:
    return {
        category: candidates(measurements, settings, config.funnel.loose_k)
        for category, settings in config.categories.items()
    }


def has_suspect(found: dict[Category, list[Candidate]], config: Config) -> bool:
    """A finding or a near miss on text, in a category where one of the costly signals has a vote."""
    costly = costly_signals(config)
    return any(
        confidence(counted_votes(candidate, settings), settings, config.funnel) >= _NEAR_MISS * settings.threshold
        for category, settings in config.categories.items()
        if any(signal_of(name) in costly for name in settings.voters)
        for candidate in found[category]
        if candidate.lead.is_text
    )
