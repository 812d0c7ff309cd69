"""With this folder on its import path, a worker misbehaves as the files in $FAULTS say, and logs its pages there.

A file named `a.pdf.2` that holds "crash" makes the worker crash on page 2 of a.pdf.
"""

import errno
import os
import signal
import subprocess
import sys
from pathlib import Path


def _install(faults):
    from forgeguard.pipeline import Scanner

    examine, write_bytes = Scanner.examine, Path.write_bytes

    def faulty_examine(scanner, document, number):
        order = faults / f"{document.file.path.name}.{number}"
        fault = order.read_text() if order.exists() else None
        child = subprocess.Popen(["sleep", "600"]) if fault == "hang" else None  # as a stuck Tesseract would be
        with (faults / "log").open("a") as log:
            print(order.name, os.getpid(), child.pid if child else 0, file=log)
        if child:
            child.wait()
        if fault in ("crash", "kill"):
            signal.raise_signal(signal.SIGSEGV if fault == "crash" else signal.SIGKILL)
        return examine(scanner, document, number)

    def faulty_write(path, content):
        if (faults / f"{path.parent.name}.full").exists() and "report.json" in path.name:
            write_bytes(path, content[:20])
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
        return write_bytes(path, content)

    Scanner.examine, Path.write_bytes = faulty_examine, faulty_write


if "forgeguard.batch.worker" in sys.orig_argv:
    import resource

    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    _install(Path(os.environ["FAULTS"]))
