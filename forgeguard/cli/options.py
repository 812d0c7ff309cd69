"""Options that several commands take."""

import os
from pathlib import Path
from typing import Annotated, Literal

import typer

from forgeguard.errors import UsageError

ConfigFile = Annotated[
    Path | None, typer.Option("--config", metavar="FILE", help="Thresholds and limits, laid over the profile's.")
]
ProfileName = Annotated[
    Literal["default", "paper"] | None, typer.Option("--profile", help="Fitted thresholds, or the paper's constants.")
]
Lang = Annotated[str | None, typer.Option("--lang", metavar="eng+hin", help="Tesseract's languages.")]
Jobs = Annotated[int | None, typer.Option("--jobs", "-j", min=1, metavar="N", help="Workers. [default: one a core]")]
PasswordFile = Annotated[
    Path | None,
    typer.Option(
        "--password-file", metavar="FILE", help="Its first line opens locked PDFs. So does $FORGEGUARD_PASSWORD."
    ),
]
AskPassword = Annotated[bool, typer.Option("--ask-password", help="Prompt for the password of locked PDFs.")]


def password_from(file: Path | None, ask: bool) -> str | None:
    """No option takes the password itself, which would leave it in the shell's history and the process list."""
    if ask:
        return typer.prompt("PDF password", hide_input=True, err=True)
    if file is None:
        return os.environ.get("FORGEGUARD_PASSWORD")
    try:
        return file.read_text(encoding="utf-8-sig").partition("\n")[0]
    except (OSError, UnicodeError) as error:
        raise UsageError(f"cannot read the password from {file}, which must be UTF-8 text: {error}") from None
