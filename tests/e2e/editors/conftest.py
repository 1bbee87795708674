import json
import os
import shutil

import pytest

from tests.e2e.editors.support import PROBLEMS, fetch, tactic
from tests.e2e.editors.tools import Tools

NEOVIM_VERSIONS = ["0.12", "0.11"]


@pytest.fixture
def project(tmp_path, lean):
    """A contestant's folder, whose tactic closes `add_zero` alone."""
    folder = tmp_path / "my entry"
    folder.mkdir()
    (folder / "lean-toolchain").write_text(f"leanprover/lean4:v{lean.version}\n")
    (folder / "public-problems.json").write_text(json.dumps({"problems": PROBLEMS}))
    (folder / "tactic.lean").write_text(tactic("rfl", "(simp; done)"))
    return folder


@pytest.fixture
def home(tmp_path):
    (tmp_path / "home").mkdir()
    return tmp_path / "home"


@pytest.fixture
def start_neovim(project, home):
    from tests.e2e.editors.neovim import Neovim

    started = []

    def start(version=NEOVIM_VERSIONS[0], **options):
        program = fetch(f"nvim-{version}", f"nvim={version}") / "bin/nvim"
        started.append(Neovim(program, project, home, **options))
        return started[-1]

    yield start
    for neovim in started:
        neovim.quit()


@pytest.fixture(params=[NEOVIM_VERSIONS[0], pytest.param(NEOVIM_VERSIONS[1], marks=pytest.mark.slow)])
def each_neovim(request, start_neovim):
    return start_neovim(request.param)


@pytest.fixture(scope="session")
def tools():
    return Tools()


@pytest.fixture(scope="session")
def vsix(tools, tmp_path_factory):
    return tools.build_extension(tmp_path_factory.mktemp("extension"))


@pytest.fixture(scope="session")
def installed(tools, vsix, tmp_path_factory):
    """An extensions folder with ours in it."""
    folder = tmp_path_factory.mktemp("installed")
    tools.install(folder, folder / "extensions", vsix)
    return folder / "extensions"


@pytest.fixture(scope="session")
def chromium_program():
    found = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
    if found is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("the VS Code tests need Chromium on PATH")
    return found


# Playwright keeps an event loop running, so it must end before another module's asyncio tests begin.
@pytest.fixture(scope="module")
def browser(chromium_program, tools):
    from playwright.sync_api import sync_playwright

    from tests.e2e.editors.vscode import launch_chromium

    with sync_playwright() as playwright, launch_chromium(playwright, chromium_program) as launched:
        yield launched


@pytest.fixture
def start_vscode(chromium_program, tools, installed, browser, project, home, tmp_path):
    """Each window leaves a screenshot in the test's folder, to look at after a failure."""
    from tests.e2e.editors.vscode import VSCode

    started = []

    def start(settings=None, *, extensions=installed, **options):
        clipboard = ["clipboard-read", "clipboard-write"]
        page = browser.new_page(viewport={"width": 1280, "height": 900}, permissions=clipboard)
        started.append(VSCode(tools, extensions, page, home, settings or {}, **options))
        return started[-1]

    yield start
    for code in started:
        try:
            code.page.screenshot(path=tmp_path / "window.png")
        finally:
            code.close()
