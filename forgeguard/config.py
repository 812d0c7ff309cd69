"""Thresholds, weights and limits: a shipped profile, with the user's file laid over it."""

import datetime
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Literal

import yaml
from pydantic import BaseModel, ConfigDict, Field, JsonValue, ValidationError

from forgeguard.assets import CONFIGS
from forgeguard.errors import UsageError
from forgeguard.results import Category

Profile = Literal["default", "paper"]


class Section(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)


class Voter(Section):
    """One signal's part in a category's vote. A weight of 0 switches it off."""

    weight: float = Field(ge=0)
    threshold: float = 0.0  # in the signal's own units; lower scores never count
    adaptive: bool = True  # must the score also stand out from the rest of the page?
    on_suspicion: bool = False  # measure only on pages where the other voters already suspect something


class CategoryConfig(Section):
    k: float = Field(default=2.0, ge=0)  # standard deviations above the page's mean, in the strict stage
    bias: float = 0.0  # of the logistic vote
    threshold: float = Field(default=0.5, ge=0, le=1)  # the least confidence that makes a finding
    voters: dict[str, Voter] = {}  # by "signal", or "signal.kind" for one kind of region


class FunnelConfig(Section):
    vote: Literal["logistic", "agreement"]
    loose_k: float = Field(ge=0)
    min_agreeing: int = Field(ge=1)
    nms_iou: float = Field(ge=0, le=1)
    merge_iou: float = Field(ge=0, le=1)
    min_side: int = Field(ge=0)
    max_margin_share: float = Field(ge=0, le=1)
    high_risk: float = Field(ge=0, le=1)


class Limits(Section):
    megapixels: float = Field(default=150, gt=0)
    pages: int = Field(default=2000, gt=0)
    megabytes: float = Field(default=500, gt=0)
    seconds_per_page: float = Field(default=300, gt=0)


class Config(Section):
    config_version: Literal[1] = 1
    profile: Profile
    lang: str = "eng+hin"
    entity_model: str | None = None  # a spaCy pipeline such as en_core_web_sm; None uses rule patterns alone
    earliest_date: datetime.date | None = None  # a scheme's start: earlier service dates are impossible
    watermark_angle: float = 45.0
    localiser: Path | None = None  # an adapted model, relative to the config file; None uses the shipped one
    word_model: Path | None = None  # a companion paper's model, relative to the config file
    limits: Limits = Limits()
    funnel: FunnelConfig
    categories: dict[Category, CategoryConfig]

    def only(self, categories: Iterable[Category]) -> "Config":
        wanted = set(categories)
        return self.model_copy(update={"categories": {c: v for c, v in self.categories.items() if c in wanted}})

    def narrowed(self, only: Iterable[str] | None, lang: str | None) -> "Config":
        """With the user's `--only` and `--lang`. Category names may be joined by commas, and in either case."""
        config = self.model_copy(update={"lang": re.sub(r"[\s,+]+", "+", lang.strip())}) if lang else self
        if only is None:
            return config
        names = (only if isinstance(only, str) else ",".join(only)).replace(",", " ").upper().split()
        if not names or not set(names) <= set(Category):
            raise UsageError(f"--only takes categories from T1 to T9, as in T1,T4, not {','.join(names)!r}")
        return config.only(map(Category, names))


def load_config(path: Path | None = None, profile: Profile | None = None) -> Config:
    """The profile (as given, else as the file names, else `default`), overridden by the file's keys."""
    overrides = _read(path) if path else {}
    name = profile or overrides.get("profile", "default")
    if name not in ("default", "paper"):
        raise UsageError(f"{path or 'config'}: profile: {name!r} is neither 'default' nor 'paper'")
    for key in ("localiser", "word_model"):
        if path and isinstance(model := overrides.get(key), str):
            overrides[key] = str(path.absolute().parent / Path(model).expanduser())
    shipped = _read(CONFIGS / f"{name}.yaml")
    try:
        return Config.model_validate(
            _overlaid(_without_newer_voters(shipped, overrides), overrides | {"profile": name})
        )
    except ValidationError as error:
        mistakes = (f"{'.'.join(map(str, e['loc']))}: {e['msg']}" for e in error.errors())
        raise UsageError(f"{path}: {'; '.join(mistakes)}") from None


def _read(path: Path) -> dict[str, JsonValue]:
    try:
        with path.open("rb") as stream:
            content = yaml.load(stream, yaml.CSafeLoader) or {}
    except (OSError, ValueError, yaml.YAMLError) as error:
        raise UsageError(f"cannot read the config {path}: {' '.join(str(error).split())}") from None
    if not isinstance(content, dict):
        raise UsageError(f"{path}: a config is a mapping of keys to values")
    return content


def _without_newer_voters(shipped: dict[str, JsonValue], file: dict[str, JsonValue]) -> JsonValue:
    """A whole config, such as `tune` writes, was balanced for its own voters: a later release must not add to them."""
    match shipped, file:
        case {"categories": dict(usual)}, {"funnel": dict(funnel), "categories": dict(own)} if (
            funnel.keys() >= FunnelConfig.model_fields.keys()
        ):
            return shipped | {"categories": {c: _less_voters(usual[c], own.get(c)) for c in usual}}
    return shipped


def _less_voters(usual: JsonValue, own: JsonValue) -> JsonValue:
    match usual, own:
        case {"voters": dict(voters)}, {"bias": _, "voters": dict(named)} if isinstance(usual, dict):
            return usual | {"voters": {name: voter for name, voter in voters.items() if name in named}}
    return usual


def _overlaid(base: JsonValue, overrides: JsonValue) -> JsonValue:
    if isinstance(base, dict) and isinstance(overrides, dict):
        return base | {key: _overlaid(base.get(key), value) for key, value in overrides.items()}
    return overrides
