"""code-server and its Node from conda-forge, and the extensions that they build and install."""

import json
import os
import shutil
import subprocess
from pathlib import Path

from tests.e2e.editors.support import EDITORS, editor_environment, fetch


class Tools:
    """code-server, and the Node that comes with it."""

    def __init__(self):
        prefix = fetch("code-server", "code-server=4.114")
        self.bin = prefix / "bin"
        self.modules = prefix / "share/code-server/out/node"

    def npm(self, *arguments, folder):
        path = os.pathsep.join([str(self.bin), os.environ["PATH"]])
        run([self.bin / "npm", *arguments], cwd=folder, env=os.environ | {"PATH": path})

    def build_extension(self, folder):
        """Run the manual's one command on a clean copy of the sources."""
        copy_sources(folder)
        self.npm("run", "vsix", folder=folder)
        return folder / "dmi-lean.vsix"

    def build_official_stand_in(self, built):
        """An extension with the official one's id. `built` is where ours was built, with its packages."""
        folder = built.parent / "official"
        folder.mkdir()
        (folder / "node_modules").symlink_to(built / "node_modules")
        shutil.copy(Path(__file__).with_name("official_stand_in.mjs"), folder)
        manifest = {
            "publisher": "leanprover",
            "name": "lean4",
            "version": "0.0.1",
            "engines": {"vscode": "^1.91.0"},
            "main": "main.js",
            "files": ["main.js"],
            "activationEvents": ["onLanguage:lean4"],
            "contributes": {"languages": [{"id": "lean4", "extensions": [".lean"]}]},
        }
        (folder / "package.json").write_text(json.dumps(manifest))
        bundle = "esbuild official_stand_in.mjs --bundle --platform=node --external:vscode --outfile=main.js"
        package = "vsce package --no-dependencies --allow-missing-repository --skip-license"
        self.npm("exec", "--call", f"{bundle} && {package}", folder=folder)
        return folder / "lean4-0.0.1.vsix"

    def server_command(self, home, extensions):
        script = Path(__file__).with_name("code_server.cjs")
        return [self.bin / "node", script, self.modules, *_places(home, extensions)]

    def install(self, home, extensions, *packages):
        options = [word for package in packages for word in ("--install-extension", package)]
        # The launcher in bin/ splits its arguments at spaces.
        program = [self.bin / "node", self.modules / "entry.js"]
        run([*program, *_places(home, extensions), *options], env=environment(home))


def _places(home, extensions):
    return [
        "--config",
        home / "config.yaml",
        "--user-data-dir",
        home / "data",
        "--extensions-dir",
        extensions,
    ]


def copy_sources(folder):
    built = shutil.ignore_patterns("node_modules", "dist", "*.vsix")
    shutil.copytree(EDITORS / "vscode", folder, ignore=built, dirs_exist_ok=True)


def run(command, **options):
    done = subprocess.run(command, capture_output=True, text=True, check=False, **options)
    assert done.returncode == 0, done.stdout + done.stderr


def environment(home, **options):
    # No marketplace, and no login shell to replace PATH.
    return editor_environment(home, **options) | {"EXTENSIONS_GALLERY": "{}", "VSCODE_CLI": "1"}
