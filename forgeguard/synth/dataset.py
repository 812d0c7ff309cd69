"""A labelled set: which files to make, how each is made, and the folder that holds them."""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from functools import partial
from pathlib import Path

import numpy as np
from pydantic import JsonValue

from forgeguard import __version__
from forgeguard.errors import NotExamined, Unreadable, UsageError
from forgeguard.geometry import Box
from forgeguard.report.atomic import write_atomically
from forgeguard.results import Category
from forgeguard.synth import autoencoder
from forgeguard.synth.augment import augment, choose_augmentations
from forgeguard.synth.chance import Rng, pick
from forgeguard.synth.channels import Delivered, load_tables, random_channel, wrap_in_pdf
from forgeguard.synth.documents import LANGUAGES
from forgeguard.synth.edits import Forgery, Materials, Sheet, forge
from forgeguard.synth.originals import Original, UserPage, generated_original, user_original

Labels = dict[str, dict[str, JsonValue]]

NEED_AUTOENCODER = (Category.T8, Category.T9)
_PAGES_TRIED = 5
_LEAST_SHRUNK_SIDE = 1000  # pixels; messengers leave small pictures at their size
_PDF_SHARE = 0.15
_A4_INCHES = 8.27


@dataclass(frozen=True)
class Recipe:
    """Everything that decides a set's content. The number of workers does not."""

    count: int
    categories: tuple[Category, ...]
    seed: int = 0
    genuine_share: float = 0.3
    languages: tuple[str, ...] = LANGUAGES
    held_out: bool = False
    augmented_copies: int = 0
    jpeg_tables: Path | None = None
    pages: tuple[UserPage, ...] = ()  # without any, pages are generated


@dataclass(frozen=True)
class Order:
    index: int
    category: Category | None


def plan_orders(recipe: Recipe) -> list[Order]:
    """The categories in equal shares, numbered at random. Those that are slow, and may lack their model, come first."""
    forged = recipe.count - round(recipe.count * recipe.genuine_share)
    numbers = np.random.default_rng(recipe.seed).permutation(recipe.count).tolist()
    orders = [
        Order(number, recipe.categories[place % len(recipe.categories)] if place < forged else None)
        for place, number in enumerate(numbers)
    ]
    return sorted(orders, key=lambda order: (order.category not in NEED_AUTOENCODER, order.index))


def prepare_folder(out: Path, recipe: Recipe) -> None:
    """Take an empty folder, or one that the same recipe began."""
    record = out / "recipe.json"
    settings = asdict(recipe) | {"pages": [f"{page.sha256}:{page.number}" for page in recipe.pages]}
    content = json.dumps({"recipe_version": 1, "forgeguard": __version__, **settings}, indent=1, default=str).encode()
    if out.exists() and not out.is_dir():
        raise UsageError(f"{out} is a file. Name a new or empty folder for the set.")
    earlier = record.read_bytes() if record.is_file() else b""
    only_begun = [record] if b'"recipe_version"' in earlier else []
    if earlier != content and any(path.is_file() and path not in only_begun for path in out.rglob("*")):
        raise UsageError(f"{out} already holds other files, which are never overwritten. Name a new or empty folder.")
    (out / "files").mkdir(parents=True, exist_ok=True)
    write_atomically(record, content)


def write_labels(out: Path, labels: Labels) -> None:
    lines = (f"{json.dumps(name)}: {json.dumps(labels[name])}" for name in sorted(labels))
    write_atomically(out / "labels.json", ("{\n" + ",\n".join(lines) + "\n}\n").encode())


def fill_order(recipe: Recipe, out: Path, order: Order) -> Labels | str:
    """Write one file and its augmented copies. Returns their labels, or the reason why there are none."""
    rng = np.random.default_rng([recipe.seed, recipe.held_out, order.index])
    reason = ""
    for attempt in range(_PAGES_TRIED):
        place = order.index if attempt == 0 else int(rng.integers(2**31))
        try:
            original = _original(rng, recipe, place, order.category)
            materials = _materials(recipe, original, out)
            forgery = forge(original.sheet, order.category, rng, materials) if order.category else None
        except (Unreadable, NotExamined) as error:
            reason = f"a page could not be read: {error}"
            continue
        if forgery or not order.category:
            return _deliver(rng, recipe, out, f"{order.index:04}", original, forgery)
        reason = f"none of {_PAGES_TRIED} pages had text or room for the edit."
    return reason


def _original(rng: Rng, recipe: Recipe, place: int, category: Category | None) -> Original:
    for_generator = category == Category.T8
    if not recipe.pages:
        return generated_original(rng, recipe.languages, recipe.held_out, for_generator)
    # Every page is used once before any is used twice.
    turns = np.random.default_rng([recipe.seed, len(recipe.pages)]).permutation(len(recipe.pages))
    return user_original(rng, recipe.pages[turns[place % len(turns)]], for_generator)


def _materials(recipe: Recipe, original: Original, out: Path) -> Materials:
    strangers = [page for page in recipe.pages if not page.sha256.startswith(original.tags["document"])]
    donors: list[Original] = []

    def donor(rng: Rng) -> Sheet:
        if not donors:
            languages = [original.tags.get("language", "en")]
            donors.append(
                user_original(rng, pick(rng, strangers))
                if strangers
                else generated_original(rng, languages, recipe.held_out)
            )
        return donors[0].sheet

    regenerate = partial(autoencoder.regenerate, cache_folder=out / "autoencoder-cache")
    return Materials(donor, regenerate, held_out=recipe.held_out)


def _deliver(rng: Rng, recipe: Recipe, out: Path, stem: str, original: Original, forgery: Forgery | None) -> Labels:
    pixels, boxes, category = (
        (forgery.rgb, forgery.boxes, forgery.category) if forgery else (original.sheet.rgb, (), None)
    )
    channel = random_channel(rng, tables=load_tables(recipe.jpeg_tables) if recipe.jpeg_tables else None)
    channel = replace(channel, scale=max(channel.scale, min(_LEAST_SHRUNK_SIDE / max(pixels.shape), 1)))
    sent = channel.apply(pixels, _must_survive(boxes, category))
    boxes = _mapped(boxes, sent)
    tags = {"channel": channel.name, "method": forgery.method if forgery else None, **original.tags}
    copies = [(stem, sent, boxes, tags)]
    for copy in range(1, recipe.augmented_copies + 1):
        names = choose_augmentations(rng, category)
        varied = augment(rng, sent.pixels, names, _must_survive(boxes, category))
        copies.append((f"{stem}-{copy}", varied, _mapped(boxes, varied), tags | {"augmented": "+".join(names)}))
    labels: Labels = {}
    for name, file, places, described in copies:
        rows, columns = file.pixels.shape[:2]
        as_pdf = rng.random() < _PDF_SHARE
        name += ".pdf" if as_pdf else file.suffix
        data = wrap_in_pdf(file.data, columns, rows, max(min(columns, rows) / _A4_INCHES, 150)) if as_pdf else file.data
        write_atomically(out / "files" / name, data)
        shares = [np.round(np.divide((b.x, b.y, b.w, b.h), (columns, rows) * 2), 5).tolist() for b in places]
        labels[name] = {"category": category, "boxes": shares, **described}
    return labels


def _must_survive(boxes: Sequence[Box], category: Category | None) -> Box | None:
    """What a crop must leave. A spliced band runs to the page's edges, so sparing all of it would rule crops out."""
    if not boxes:
        return None
    whole = Box.around(boxes)
    return whole.padded(-whole.w / 4, -whole.h / 4) if category == Category.T5 else whole


def _mapped(boxes: Sequence[Box], file: Delivered) -> tuple[Box, ...]:
    rows, columns = file.pixels.shape[:2]
    return tuple(box.transformed(file.matrix).clipped(columns, rows) for box in boxes)
