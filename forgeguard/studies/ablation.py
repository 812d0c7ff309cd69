"""What do the classical signals and the networks each add? After the ForgeGuard paper's ablation."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from forgeguard.batch.local import LocalPool
from forgeguard.batch.pool import mapped
from forgeguard.config import CategoryConfig, Config, Voter, load_config
from forgeguard.errors import ForgeGuardError
from forgeguard.evaluate.labels import Label, read_labels
from forgeguard.evaluate.metrics import Resampled, figure, figures
from forgeguard.evaluate.surveys import Case
from forgeguard.funnel.survey import voting_signals
from forgeguard.page.networks import EVEN_ODDS
from forgeguard.pipeline import model_hashes
from forgeguard.results import Category
from forgeguard.studies.families import uses_network
from forgeguard.studies.setting import Setting
from forgeguard.studies.tables import Cell, Table
from forgeguard.studies.variants import replayed, seconds_per_file, with_only
from forgeguard.synth import dataset
from forgeguard.train.words.models import ELA_CNN
from forgeguard.train.words.pages import Supply
from forgeguard.train.words.recipes import FOR_SCANS, write_model
from forgeguard.train.words.store import digest
from forgeguard.train.words.trainer import Examples, Lesson

_PAPER_SHARE = 4  # the paper profile is several times as slow, so it takes every fourth file
_GENUINE_WORDS_PER_EDIT = 300  # about a page's; the ELA classifier learnt from as many of one as of the other


@dataclass(frozen=True)
class _Stopwatch:
    setting: Setting
    sample: Sequence[Label]

    def seconds(self, config: Config) -> float:
        key = digest(config, model_hashes(config), self.sample)
        return float(self.setting.store.array("seconds", key, partial(seconds_per_file, config, self.sample)))


def run(setting: Setting) -> list[Table]:
    labels = read_labels(setting.dataset) if setting.dataset else _generated_set(setting)
    labels.sort(key=lambda label: [truth.category for truth in label.truths])  # so that every nth is a fair share
    ours, paper, ela = setting.config, load_config(profile="paper"), _ela_classifier(setting)
    cases = setting.surveyed(ours, labels)
    paper_cases = setting.surveyed(paper, labels[::_PAPER_SHARE])
    sample = labels[:: math.ceil(len(labels) / setting.scaled(4, 1))]
    for config in (ours, paper):  # imports, and loading the networks, are not what a file costs
        seconds_per_file(with_only(config, voting_signals(config), unasked=True), sample[:1])
    stopwatch = _Stopwatch(setting, sample)
    scanners = [
        *_families("", ours, cases, (None, None, None)),
        *_families("Paper profile: ", paper, paper_cases, ("0.901", "0.873", "0.958")),
        ("Binary ELA classifier", ela, setting.surveyed(ela, labels), "0.601"),
    ]
    rows: list[list[Cell]] = []
    for title, config, own, published in setting.track(scanners, "Timing", len(scanners), "scanners"):
        f = figures(replayed(own, config))
        measures = (f.weighted_f1, f.any_category_f1, f.caught, f.false_alarms, f.auc, stopwatch.seconds(config))
        rows.append([title, f.files, *measures, published])
    method = (
        f"Boxes at IoU 0.5. No weight is refitted when signals are taken away. CPU time is the mean of {len(sample)} "
        "files. The ELA classifier names no category, and its boxes count as T2."
    )
    plotted = ("Weighted F1", "F1, any category", "Forged flagged", "False alarms")
    headings = ("Scanner", "Files", *plotted, "AUC", "CPU s a file", "Paper's weighted F1")
    return [Table("families", "Classical, networks, both", method, headings, rows, plotted), _each(cases, stopwatch)]


def _families(
    prefix: str, config: Config, cases: list[Case], published: Sequence[str | None]
) -> list[tuple[str, Config, list[Case], str | None]]:
    signals = set(voting_signals(config))
    networks = set(filter(uses_network, signals))
    # A category has one network, which has no other to agree with.
    lone_voice = config.model_copy(update={"funnel": config.funnel.model_copy(update={"min_agreeing": 1})})
    variants = {
        "classical only": with_only(config, signals - networks),
        "networks only": with_only(lone_voice, networks),
        "hybrid": config,
    }
    return [
        ((prefix + title).capitalize(), variant, cases, paper)
        for (title, variant), paper in zip(variants.items(), published, strict=True)
    ]


def _each(cases: list[Case], stopwatch: _Stopwatch) -> Table:
    config = stopwatch.setting.config
    signals, whole = voting_signals(config), Resampled(replayed(cases, config))
    reading = stopwatch.seconds(with_only(config, ()))
    rows: list[list[Cell]] = []
    for signal in stopwatch.setting.track(signals, "Timing", len(signals), "signals"):
        without = Resampled(replayed(cases, with_only(config, set(signals) - {signal})))
        gain = figure(whole.weighted_f1 - without.weighted_f1)
        files = (int(whole.caught[0] - without.caught[0]), int(whole.false_alarms[0] - without.false_alarms[0]))
        seconds = max(stopwatch.seconds(with_only(config, {signal}, unasked=True)) - reading, 0.0)
        rows.append([signal, "network" if uses_network(signal) else "classical", gain, *files, seconds])
    method = (
        f"The hybrid, less the hybrid without that signal. Time is the signal's alone, over the {reading:.2f} s that "
        "reading a file takes; signals share views and networks, so the times do not add up."
    )
    headings = ("Signal", "Family", "Weighted F1 added", "Forged files added", "False alarms added", "CPU s a file")
    return Table("signals", "What each signal adds", method, headings, rows, (headings[2], headings[5]))


def _ela_classifier(setting: Setting) -> Config:
    """A scanner whose one signal is a CNN over each word's error levels at JPEG quality 90."""
    supply, steps = Supply(setting.scaled(60, 1), setting.seed + 1), setting.scaled(1000, 2)
    path = setting.store.place(ELA_CNN.name, f"{digest(supply, FOR_SCANS, steps)}.onnx").absolute()
    if not path.exists():
        words = setting.words(supply, FOR_SCANS)
        lesson = Lesson(Examples(words.read(ELA_CNN.reader), words.forged), steps, track=setting.track)
        write_model(ELA_CNN, lesson, setting.seed, path)
    bias = -EVEN_ODDS - math.log(_GENUINE_WORDS_PER_EDIT)
    vote = CategoryConfig(bias=bias, voters={"word_model": Voter(weight=1, threshold=EVEN_ODDS, adaptive=False)})
    return load_config().model_copy(update={"word_model": path, "categories": {Category.T2: vote}})


def _generated_set(setting: Setting) -> list[Label]:
    """What `synth --held-out` makes."""
    categories = tuple(category for category in Category if category not in dataset.NEED_AUTOENCODER)
    recipe = dataset.Recipe(setting.scaled(80, 2), categories, setting.seed, held_out=True, pages=setting.own)
    folder = setting.store.place("set", digest(recipe))
    if not (folder / "labels.json").exists():
        dataset.prepare_folder(folder, recipe)
        with LocalPool(setting.jobs) as pool:
            making = mapped(pool, partial(dataset.fill_order, recipe, folder), dataset.plan_orders(recipe))
            made = [result for _, result in setting.track(making, "Making", recipe.count, "files")]
        if not (labels := {name: label for one in made if isinstance(one, dict) for name, label in one.items()}):
            raise ForgeGuardError("No file could be made. forgeguard synth says why.")
        dataset.write_labels(folder, labels)
    return read_labels(folder)
