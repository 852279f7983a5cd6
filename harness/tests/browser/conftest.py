"""Drives the browsers on the PATH, and the `harness` command of the installed wheel."""

import json
import shlex
import shutil
import subprocess
from pathlib import Path

import pytest
from lab_page import FIREFOX_DOWNLOADS, Lab, is_firefox
from playwright.sync_api import expect, sync_playwright

# Nothing here is timed, and a busy machine is slow.
expect.set_options(timeout=60_000)


def pytest_addoption(parser):
    parser.addoption("--firefox", action="store_true", help="use Firefox, and not Chromium")
    parser.addoption("--lab-file", type=Path, help="test the lab as one file, and not the server")


@pytest.fixture(scope="session")
def browser(request):
    with sync_playwright() as playwright:
        if request.config.getoption("--firefox"):
            firefox = shutil.which("firefox") or shutil.which("firefox-esr")
            assert firefox, "these tests need firefox on the PATH"
            # This channel drives an ordinary Firefox. The default needs Playwright's own build.
            yield playwright.firefox.launch(
                channel="moz-firefox",
                executable_path=firefox,
                downloads_path=FIREFOX_DOWNLOADS.name,
                firefox_user_prefs={
                    "browser.download.dir": FIREFOX_DOWNLOADS.name,
                    "browser.download.folderList": 2,
                },
            )
        else:
            chromium = shutil.which("chromium")
            assert chromium, "these tests need chromium on the PATH"
            yield playwright.chromium.launch(executable_path=chromium, args=["--disable-gpu"])


@pytest.fixture
def new_page(browser):
    """Opens pages on which no script may fail."""
    pages = []
    errors = []

    def open_page(width=1366, height=900, **options):
        viewport = {"width": width, "height": height}
        page = browser.new_page(viewport=viewport, reduced_motion="reduce", **options)
        page.set_default_timeout(60_000)
        page.on("pageerror", lambda error: errors.append(error))
        pages.append(page)
        return page

    yield open_page
    for page in pages:
        page.context.close()
    assert not errors


@pytest.fixture
def page(new_page):
    return new_page()


@pytest.fixture
def harness(tmp_path):
    """Runs a command line in a scratch folder. With `as_json`, it gives the parsed result."""

    def run(line, as_json=False):
        words = ["harness", *shlex.split(line), *(["--format=json"] if as_json else [])]
        ran = subprocess.run(words, cwd=tmp_path, capture_output=True, text=True)
        return json.loads(ran.stdout) if as_json else ran

    return run


@pytest.fixture
def serve(request, tmp_path):
    """Starts a lab, and gives its address and its process."""
    if request.config.getoption("--lab-file"):
        pytest.skip("the lab as one file has no server")
    processes = []

    def start(*arguments, port=0):
        words = ["harness", "lab", *arguments, "--no-open", f"--port={port}"]
        process = subprocess.Popen(words, cwd=tmp_path, stdout=subprocess.PIPE, text=True)
        processes.append(process)
        return process.stdout.readline().strip(), process

    yield start
    for process in processes:
        process.kill()
        process.communicate()


@pytest.fixture
def url(request):
    """The address of the lab that is being tested."""
    if lab_file := request.config.getoption("--lab-file"):
        return lab_file.resolve().as_uri()
    return request.getfixturevalue("serve")()[0]


@pytest.fixture
def lab(page, url):
    return Lab(page, url)


@pytest.fixture
def phone(new_page, url):
    return Lab(new_page(390, 844, has_touch=True), url)


@pytest.fixture
def touchscreen(phone):
    if is_firefox(phone.page):
        pytest.skip("only Chromium can be told where each finger is")
    return phone
