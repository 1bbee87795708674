import json
import shutil
import subprocess
import sys

import pytest

from harness.lean.access import Access
from harness.lean.one_shot import run_once
from harness.lean.project_access import project_access
from harness.toolchain import Lean, is_older

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no confinement")


def write(top, files):
    for name, text in files.items():
        (top / name).parent.mkdir(parents=True, exist_ok=True)
        (top / name).write_text(text, "utf-8")


def lakefile(name, more=""):
    return f'name = "{name}"\ndefaultTargets = ["{name}"]\n{more}\n[[lean_lib]]\nname = "{name}"\n'


@pytest.mark.any_lean
async def test_lake_works_with_dependencies_of_every_kind_and_its_artifact_cache(lean, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("LAKE_ARTIFACT_CACHE", "true")
    monkeypatch.setenv("LAKE_CACHE_DIR", str(tmp_path / "artifacts"))
    requires = (
        '[[require]]\nname = "Near"\npath = "../near"\n'
        f'[[require]]\nname = "Far"\ngit = "{(tmp_path / "far").as_uri()}"\nrev = "main"\n'
    )
    files = {
        ".gitconfig": "[user]\nname = test\nemail = test@example.invalid\n",
        ".lake/config.toml": "",
        "top/.env": "hidden",
        "near/lakefile.toml": lakefile("Near", 'srcDir = "../sources"'),
        "sources/Near.lean": "def near := 1",
        "far/lakefile.toml": lakefile("Far"),
        "far/Far.lean": "def far := 2",
        "top/lakefile.toml": lakefile("Top", requires),
        "linked/Top.lean": "import Near\nimport Far\n",
    }
    write(tmp_path, files)
    root, lake = tmp_path / "top", str(lean.executable.with_name("lake"))
    (root / "Top.lean").symlink_to(tmp_path / "linked/Top.lean")
    (tmp_path / "disk").mkdir()
    (root / ".lake").symlink_to(tmp_path / "disk")
    for step in (["init", "-b", "main"], ["add", "."], ["commit", "-m", "Start"]):
        subprocess.run(["git", *step], cwd=tmp_path / "far", check=True, capture_output=True)
    subprocess.run([lake, "build"], cwd=root, check=True, capture_output=True)
    shutil.move(root / ".lake/packages/Far", tmp_path / "moved")
    (root / ".lake/packages/Far").symlink_to(tmp_path / "moved")
    assert any((tmp_path / "artifacts").rglob("*.olean")) or is_older(lean.version, "4.33.0")

    (own := tmp_path / "own").mkdir()
    text = 'import Near\nimport Far\n#eval near + far\n#eval IO.FS.readFile ".env"\n'
    command = [lake, "--no-build", "lean", "Top.lean", "--", "--stdin"]
    finished = await run_once(command, own, access=project_access(root, lean), stdin=text)
    assert finished.output.startswith("3\n"), finished.output
    assert "permission denied" in finished.output


async def test_no_link_manifest_or_setting_opens_what_is_not_leans(tmp_path, monkeypatch):
    home = tmp_path / "home"
    monkeypatch.setenv("HOME", str(home))
    secrets = [".ssh/key", "notes.txt", "code/api/.env", "code/api/lib/main.py"]
    write(home, dict.fromkeys(secrets, "hidden") | {"Scratch.lean": "", "lakefile.toml": ""})
    entries = [{"name": "a", "dir": str(it)} for it in (home, home / ".ssh", "/")]
    entries += [{"name": "b", "subDir": str(tmp_path / "top")}]
    manifest = json.dumps({"packages": entries, "packagesDir": ".lake/packages"})
    settings = f'srcDir = "{home}/.ssh"\nbuildDir = "{home}/code/api"\n'
    write(root := tmp_path / "top", {"lake-manifest.json": manifest, "lakefile.toml": settings})
    links = {
        "Key.lean": ".ssh/key",
        "Home": ".",
        "Work": "code",
        ".lake/build": ".ssh",
        ".lake/packages/b": "code",
    }
    for name, target in links.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).symlink_to(home / target)
    (own := tmp_path / "own").mkdir()
    write(root, {".env.local": "hidden", ".git/config": "url = https://me:hidden@example.invalid/top"})
    secrets += [root / ".env.local", root / ".git/config"]

    command = ["cat", *(str(home / it) for it in ["Scratch.lean", *secrets])]
    in_project = project_access(root, Lean(tmp_path / "lean", "4.33.0", "a test"))
    at_home = Access((root / ".lake/build",), home, (("LEAN_PATH", str(home / ".ssh")),))
    for access in (in_project, at_home):
        said = (await run_once(command, own, access=access)).output
        assert "Scratch.lean" not in said
        assert said.count("denied") + said.count("not permitted") == len(secrets), said
