"""The command line, run in this process as a user's shell would run it."""

import contextlib
import io
import os
import sys
from dataclasses import dataclass
from unittest import mock

from forgeguard.cli.app import main


@dataclass
class Ran:
    status: int
    stdout: str
    stderr: str


def run(*args):
    out, err = (io.TextIOWrapper(io.BytesIO(), encoding="utf-8", write_through=True) for _ in range(2))
    status = 0
    with (
        mock.patch.object(sys, "argv", ["forgeguard", *map(str, args)]),
        mock.patch.dict(os.environ),
        contextlib.redirect_stdout(out),
        contextlib.redirect_stderr(err),
    ):
        try:
            main()
        except SystemExit as end:
            status = end.code or 0
    return Ran(status, out.buffer.getvalue().decode(), err.buffer.getvalue().decode())
