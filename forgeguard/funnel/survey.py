"""The costly half of a page's scan. What it keeps is small, holds no pixels, and is all that a decision needs."""

from dataclasses import dataclass

from forgeguard.config import Config
from forgeguard.errors import NotExamined, UsageError
from forgeguard.funnel.loose import Candidate, candidates
from forgeguard.geometry import Box
from forgeguard.page import Page
from forgeguard.page.origin import origin
from forgeguard.page.printed import printed_box
from forgeguard.results import Category
from forgeguard.signals import Measurement, load_signal, signal_names


@dataclass(frozen=True)
class Survey:
    candidates: dict[Category, list[Candidate]]
    page_box: Box
    printed_box: Box  # the page without its blank margins
    problems: list[str]  # checks that could not run


def voting_signals(config: Config) -> list[str]:
    names = {
        name.partition(".")[0]: f"categories.{category}.voters.{name}"
        for category, settings in config.categories.items()
        for name, voter in settings.voters.items()
        if voter.weight
    }
    known = signal_names()
    for name, place in names.items():
        if name not in known:
            raise UsageError(f"config: {place}: no such signal. The signals are: {', '.join(known)}")
    return list(names)


def survey(page: Page) -> Survey:
    measurements: dict[str, Measurement] = {}
    problems = []
    for name in voting_signals(page.config):
        # By name, since importing one of these loads MuPDF.
        if name.startswith("pdf_") and page.source.file.format != "PDF":
            continue
        signal = load_signal(name)
        if page.view(origin) in signal.APPLIES_TO:
            try:
                measurements[name] = page.view(signal.measure)
            except NotExamined as problem:
                problems.append(str(problem))
    found = {
        category: candidates(measurements, settings, page.config.funnel.loose_k)
        for category, settings in page.config.categories.items()
    }
    return Survey(found, Box(0, 0, page.width, page.height), printed_box(page), list(dict.fromkeys(problems)))
