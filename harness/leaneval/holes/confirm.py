"""Let the toolchain's own `lake comparator` judge a copy of what the benchmark would be sent."""

import json
import os
import re
import shutil
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from harness.errors import UserError
from harness.lean.one_shot import run_once
from harness.lean.project_access import project_access
from harness.leaneval.holes.layout import Workspace
from harness.processes.scratch import scratch_folder
from harness.profiles.leaneval import Allowance
from harness.toolchain.programs import find_program
from harness.toolchain.project import ProjectTools

_MANIFEST = "lake-manifest.json"
_HELP_SECONDS = 60


async def has_comparator(tools: ProjectTools) -> bool:
    with scratch_folder() as folder:
        usage = await run_once([str(tools.lake), "--help"], folder, seconds=_HELP_SECONDS)
    return re.search(r"^\s+comparator\s", usage.output, re.M) is not None


async def comparators_objection(
    tools: ProjectTools, workspace: Workspace, texts: Mapping[str, str], allowance: Allowance
) -> str | None:
    """The end of its output if it does not accept. `texts` are the solver's files."""
    programs = tools.lake.resolve().parent
    config = json.loads(workspace.text_of("config.json").removeprefix("\ufeff"))
    # LeanEval asks for this second kernel, whatever the file says.
    config["enable_nanoda"] = bool(find_program("nanoda_bin", programs)) and "external_kernels" not in config
    files = {**workspace.trusted, **texts, "config.json": json.dumps(config)}
    with scratch_folder() as copy:
        for name, text in files.items():
            if not Path(name).is_absolute():
                (copy / name).parent.mkdir(parents=True, exist_ok=True)
                (copy / name).write_bytes(text.encode())
        _share_packages(workspace, copy)
        access = project_access(workspace.root, tools.lean)
        path = ("PATH", os.pathsep.join([str(programs), *os.get_exec_path()]))
        finished = await run_once(
            # Its own sandbox cannot start inside our confinement, which takes its place.
            [str(tools.lake), "comparator", "--config", "config.json", "--inadvisably-no-sandbox"],
            copy,
            access=replace(access, working_folder=None, variables=(*access.variables, path)),
            seconds=allowance.seconds,
            memory_mb=allowance.memory_mb,
        )
    said = finished.output.strip()[-1500:]
    if finished.status not in (0, 1):
        raise UserError(f"`lake comparator` gave no verdict: {finished.stopped_for or said}")
    return said if finished.status else None


def _share_packages(workspace: Workspace, copy: Path) -> None:
    """It needs a manifest, and may read the packages that were fetched."""
    (copy / ".lake").mkdir()
    with suppress(OSError):
        (copy / ".lake/packages").symlink_to((workspace.root / ".lake/packages").resolve(strict=True))
    if (workspace.root / _MANIFEST).is_file():
        shutil.copyfile(workspace.root / _MANIFEST, copy / _MANIFEST)
    elif workspace.packages:
        raise UserError(f"`lake comparator` needs a manifest. Run `lake update` in {workspace.root}.")
    else:
        (copy / _MANIFEST).write_text(json.dumps({"version": "1.1.0", "packages": []}), "utf-8")
