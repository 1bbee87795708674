"""A real VS Code: code-server on loopback with the packaged extension, in Chromium."""

import contextlib
import json
import re
import subprocess
from urllib.parse import urlencode

import psutil
from playwright.sync_api import TimeoutError as PlaywrightTimeoutError
from playwright.sync_api import expect

from harness.processes.tether import tethered
from tests.e2e.editors.support import PATIENCE_SECONDS, wait_for
from tests.e2e.editors.tools import environment

QUIET = {
    "workbench.startupEditor": "none",
    "workbench.tips.enabled": False,
    "workbench.secondarySideBar.defaultVisibility": "hidden",
    "workbench.reduceMotion": "on",
    # The pointer rests where it last clicked, and a tooltip there could cover a target or take a key.
    "workbench.hover.delay": 3_600_000,
    "chat.disableAIFeatures": True,
    "extensions.autoCheckUpdates": False,
    "extensions.ignoreRecommendations": True,
    "workbench.editor.useModal": "off",
    # The built-in extensions ignore --disable-telemetry.
    "telemetry.telemetryLevel": "off",
    "git.enabled": False,
    "json.validate.enable": False,
    "files.autoSave": "off",
    "editor.quickSuggestions": {"other": "off"},
    "editor.minimap.enabled": False,
    "security.workspace.trust.enabled": False,
}

_PALETTE_MS = 5000

expect.set_options(timeout=PATIENCE_SECONDS * 1000)


def launch_chromium(playwright, program):
    offline = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    return playwright.chromium.launch(executable_path=program, args=[offline, "--disable-gpu"])


class VSCode:
    def __init__(self, tools, extensions, page, home, settings, *, server_on_path=True):
        self.page = page
        page.set_default_timeout(PATIENCE_SECONDS * 1000)
        self.settings = QUIET | settings
        (home / "data/User").mkdir(parents=True, exist_ok=True)
        (home / "data/User/settings.json").write_text(json.dumps(self.settings))
        self.log = home / "code-server.log"
        options = ["--bind-addr", "127.0.0.1:0", "--auth", "none"]
        options += ["--disable-telemetry", "--disable-update-check", "--disable-proxy"]
        with self.log.open("w") as log:
            self.process = subprocess.Popen(
                tethered([*tools.server_command(home, extensions), *options]),
                env=environment(home, server_on_path=server_on_path),
                stdin=subprocess.PIPE,
                stdout=log,
                stderr=log,
            )
        self.status = page.locator('[id="dmi-lean.dmi-lean.score"]')
        self.lenses = page.locator(".codelens-decoration")
        self.editor = page.locator(".editor-group-container.active .view-lines")
        self.notifications = page.locator(".notifications-toasts .notification-list-item")
        self.problem_count = page.locator('[id="status.problems"]')
        self.cursor = page.locator('[id="status.editor.selection"]')
        self.active_tab = page.locator(".editor-group-container.active .tab.active")
        self.picker = page.locator(".quick-input-widget")

    def configure(self, settings):
        self.settings |= settings
        self.command("Preferences: Open User Settings (JSON)")
        expect(self.active_tab).to_contain_text("settings.json")
        self.replace_text(json.dumps(self.settings))
        expect(self.active_tab).to_contain_class("dirty")
        self.page.keyboard.press("Control+s")
        expect(self.active_tab).not_to_contain_class("dirty")
        self.command("View: Close Editor")
        expect(self.active_tab).not_to_contain_text("settings.json")

    def open(self, place, file=None):
        """Open a folder or a .code-workspace file, with an editor on `file`."""
        listening = re.compile(r"http://(127\.0\.0\.1:\d+)")
        host = wait_for(lambda: listening.search(self.log.read_text()), self.log.read_text)[1]
        query = {"folder" if place.is_dir() else "workspace": place}
        if file:
            query["payload"] = json.dumps([["openFile", f"vscode-remote://{host}{file}"]])
        self.page.goto(f"http://{host}/?{urlencode(query)}")
        expect(self.editor if file else self.page.locator(".explorer-folders-view")).to_be_visible()

    def open_file(self, file):
        self.command("File: Open File...")
        self.choose_file("Open File", file)
        expect(self.active_tab).to_contain_text(file.name)

    def command(self, title):
        """An open palette does not learn of commands that come later, so it may take several tries."""

        def is_run():
            self.page.keyboard.press("F1")
            try:
                self.picker.locator("input[type=text]").fill(f">{title}", timeout=_PALETTE_MS)
                self._choice(title).wait_for(timeout=_PALETTE_MS)
            except PlaywrightTimeoutError:
                self.page.keyboard.press("Escape")
                return False
            self.pick(title)
            return True

        wait_for(is_run, lambda: f"no command {title}")

    def click_lens(self, title, outcome, times=1):
        """A click is lost if VS Code draws the lenses anew under it, so `outcome` may take several."""

        def is_taken():
            with contextlib.suppress(PlaywrightTimeoutError):
                self.lenses.get_by_text(title).click(timeout=_PALETTE_MS, click_count=times)
                outcome.wait_for(timeout=_PALETTE_MS)
            return outcome.is_visible()

        wait_for(is_taken, lambda: f"the lens {title} does nothing")

    def pick(self, label):
        self._choice(label).click()

    def _choice(self, label):
        return self.picker.locator(".label-name").get_by_text(label, exact=True).first

    def answer(self, title, text):
        expect(self.picker).to_contain_text(title)
        self.picker.locator("input[type=text]").fill(text)
        self.page.keyboard.press("Enter")

    def choose_file(self, title, file):
        """The dialog rewrites its box whenever a folder's listing arrives, so each one is awaited."""
        box = self.picker.locator("input[type=text]")
        expect(self.picker).to_contain_text(title)
        expect(self._choice("..")).to_be_visible()

        def is_offered():
            box.fill(str(file))
            with contextlib.suppress(PlaywrightTimeoutError):
                self.picker.locator(".monaco-list-row.focused", has_text=file.name).wait_for(
                    timeout=_PALETTE_MS
                )
                return box.input_value() == str(file)
            box.fill(f"{file.parent}/")
            return False

        wait_for(is_offered, lambda: f"the dialog does not offer {file}")
        self.page.keyboard.press("Enter")
        expect(self.picker).to_be_hidden()

    def go_to(self, line, column):
        self.page.keyboard.press("Control+g")
        self.picker.locator("input[type=text]").fill(f":{line}:{column}")
        expect(self.picker).to_contain_text(re.compile(rf"line {line}\b", re.I))
        self.page.keyboard.press("Enter")
        expect(self.picker).to_be_hidden()

    def replace_text(self, text):
        """As a paste does it, with no bracket closed or line indented on the way."""
        self.page.locator(".editor-group-container.active .monaco-editor").click()
        self.page.keyboard.press("Control+a")
        expect(self.cursor).to_contain_text("selected")
        self.page.evaluate("text => navigator.clipboard.writeText(text)", text)
        self.page.keyboard.press("Control+v")
        # A paste takes a moment, and a key pressed meanwhile would cancel it.
        expect(self.cursor).not_to_contain_text("selected")

    def choose_from_menu(self, title):
        self.page.get_by_role("menuitem", name=title).hover()
        self.page.keyboard.press("Enter")

    def notification(self, text):
        return self.notifications.filter(has_text=text)

    def report(self):
        return self.page.frame_locator("iframe.webview").frame_locator("#active-frame").locator("body")

    def close(self):
        server = psutil.Process(self.process.pid)
        family = [server, *server.children(recursive=True)]
        self.page.close()
        for process in family:
            with contextlib.suppress(psutil.NoSuchProcess):
                process.kill()
        self.process.communicate()
