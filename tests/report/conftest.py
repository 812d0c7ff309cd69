import shutil

import pytest
from playwright.sync_api import sync_playwright

from tests.support.reports import saved_page


@pytest.fixture
def bill(tmp_path):
    return saved_page(tmp_path / "bill.jpg")


@pytest.fixture(scope="module")
def chromium():
    """Its event loop must not outlive these tests: pyHanko starts its own."""
    program = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
    if not program:
        pytest.skip("needs Chromium: apt-get install chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def tab(chromium):
    """Fails the test on a script error, a dialog, a breach of the page's policy or a request to the network."""
    faults = []
    with chromium.new_context(viewport={"width": 1366, "height": 768}, offline=True) as context:
        tab = context.new_page()
        tab.on("pageerror", faults.append)
        tab.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
        tab.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
        tab.on("request", lambda request: request.url.startswith("http") and faults.append(request.url))
        yield tab
    assert not faults
