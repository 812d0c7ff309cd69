"""`forgeguard doctor`."""

import hashlib
from collections.abc import Callable
from functools import partial

import typer

from forgeguard.assets import MODELS
from forgeguard.cli.options import ConfigFile, Lang, ProfileName
from forgeguard.errors import UsageError

_REINSTALL = "In ForgeGuard's folder, run: git restore models && pip install --force-reinstall --no-deps ."


def command(config_file: ConfigFile = None, profile: ProfileName = None, lang: Lang = None) -> None:
    """Check Tesseract, its languages and the models, and say how to mend each lack."""
    from importlib.util import find_spec

    from forgeguard.batch.cores import allowed_cores
    from forgeguard.cli.console import plain, stdout
    from forgeguard.config import load_config
    from forgeguard.funnel.survey import voting_signals
    from forgeguard.page.tesseract import require_tesseract
    from forgeguard.pipeline import model_hashes

    def passes(name: str, check: Callable[[], object], needed: bool = True) -> bool:
        try:
            check()
        except UsageError as lack:
            status = plain("MISSING ", "bold red") if needed else plain("optional", "yellow")
            stdout.print(status, plain(f"{name}: {lack}"), soft_wrap=True)
            return not needed
        stdout.print(plain("ok      ", "green"), plain(name), soft_wrap=True)
        return True

    def require(module: str, remedy: str) -> None:
        if find_spec(module) is None:
            raise UsageError(f"not installed. {remedy}")

    config = load_config(config_file, profile).narrowed(None, lang)
    needs: dict[str, Callable[[], object]] = {
        f"config, {config.profile} profile": partial(voting_signals, config),
        f"Tesseract with {config.lang}": partial(require_tesseract, config.lang),
        "the shipped models": _require_shipped_models,
    }
    if config.localiser:
        needs[f"model {config.localiser}"] = partial(model_hashes, config)
    if config.entity_model:
        needs[f"spaCy's {config.entity_model}"] = partial(
            require, config.entity_model, f"Run: python -m spacy download {config.entity_model}"
        )
    healthy = [passes(name, check) for name, check in needs.items()]
    for language in sorted({"eng", "hin", "kor"} - set(config.lang.split("+"))):
        passes(f"Tesseract with {language}", partial(require_tesseract, language), needed=False)
    for extra, module in (("cluster", "distributed"), ("train", "torch")):
        remedy = f"In ForgeGuard's folder, run: pip install '.[{extra}]'"
        passes(f"the {extra} extra", partial(require, module, remedy), needed=False)
    if not all(healthy):
        raise typer.Exit(UsageError.exit_code)
    stdout.print(f"Ready to scan. Workers by default: {allowed_cores()}.")


def _require_shipped_models() -> None:
    try:
        for sha256, name in map(str.split, (MODELS / "SHA256SUMS").read_text(encoding="utf-8").splitlines()):
            if hashlib.sha256((MODELS / name).read_bytes()).hexdigest() != sha256:
                raise UsageError(f"{MODELS / name} is not the file that was shipped. {_REINSTALL}")
    except OSError as error:
        raise UsageError(f"cannot read {error.filename}. {_REINSTALL}") from None
