"""Run the task folder's own `harness.js` under Node, confined, with our Lean."""

import json
import os
import re
import subprocess
import textwrap
from contextlib import suppress
from pathlib import Path

import msgspec

from harness.errors import UserError
from harness.lean.access import Access
from harness.lean.allowed import require_allowed
from harness.lean.one_shot import run_once
from harness.processes.scratch import scratch_folder
from harness.profiles.challenge import SECONDS
from harness.scoring.limits import Limits
from harness.scoring.report import Report
from harness.scoring.task import Task
from harness.service.ready.readiness import SecondOpinion
from harness.text.files import read_bytes
from harness.toolchain import Lean
from harness.toolchain.programs import find_program, program_at

# The script stops Lean at the judge's limit itself, and should get the time to say so.
_GRACE_SECONDS = 30
_NODE_MB = 512
_SEARCHED_CHARACTERS = 4 * 2**20


class _Score(msgspec.Struct):
    solved: int
    fingerprint: str


def find_node() -> Path | None:
    """Node itself, since a version manager's shim cannot read its settings once it is confined."""
    if (shim := find_program("node")) is None:
        return None
    try:
        asked = subprocess.run(
            [shim, "--print", "process.execPath"],
            # A task folder must not choose the program.
            cwd=shim.anchor,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=_GRACE_SECONDS,
            check=True,
        )
    except (OSError, subprocess.SubprocessError):
        return None
    return program_at(Path(os.fsdecode(asked.stdout.strip())))


async def run_harness_js(
    node: Path, lean: Lean, task: Task, text: str, ours: Report, limits: Limits
) -> SecondOpinion:
    require_allowed(task.harness)
    with scratch_folder() as folder:
        _copy_task(task, text, folder)
        finished = await run_once(
            # With `./`, a name that begins with a dash is no option.
            [str(node), task.harness.name, f"./{task.submission.name}", task.problems.name],
            folder,
            access=Access(variables=(("DMI_LEAN_BIN", str(lean.executable)),)),
            seconds=SECONDS + _GRACE_SECONDS,
            memory_mb=limits.memory_mb + _NODE_MB,
        )
    name = task.harness.name
    if (score := _last_score(finished.output)) is None:
        if finished.status is None:
            why = f"it was stopped for {finished.stopped_for}."
        else:
            said = textwrap.shorten(finished.output[:5000], 600) or "nothing"
            why = f"it ended with status {finished.status} and said: {said}"
        return SecondOpinion(by="harness.js", agrees=False, summary=f"{name} gave no score: {why}")
    agrees = (score.solved, score.fingerprint) == (ours.solved, ours.fingerprint)
    theirs = f"{score.solved} closed, fingerprint {score.fingerprint[:16]}"
    summary = f"{name} agrees: {theirs}."
    if not agrees:
        summary = (
            f"{name} disagrees: it has {theirs}, and we have {ours.solved} and {ours.fingerprint}. "
            "`dmi-lean score --as-judge` names the goals on which the judge differs."
        )
    return SecondOpinion(
        by="harness.js", agrees=agrees, solved=score.solved, fingerprint=score.fingerprint, summary=summary
    )


def _copy_task(task: Task, text: str, folder: Path) -> None:
    """It runs in a copy, since an older Node takes it for a module only beside a `package.json`."""
    try:
        (folder / task.harness.name).write_bytes(read_bytes(task.harness))
        # A download may have been saved with a byte order mark or as UTF-16, which the script cannot read.
        (folder / task.problems.name).write_text(json.dumps(json.loads(read_bytes(task.problems))), "utf-8")
        (folder / "package.json").write_text('{"type": "module"}', "utf-8")
        (folder / task.submission.name).write_bytes(text.encode())
    except ValueError as error:
        raise UserError(
            f"{task.harness.name} reads {task.problems.name} as one JSON value: {error}."
        ) from None
    except OSError as error:
        raise UserError(f"Cannot copy {task.folder} to run its {task.harness.name}: {error}") from error


def _last_score(output: str) -> _Score | None:
    """Its JSON may stand among Node's warnings and Lean's messages."""
    output = output[-_SEARCHED_CHARACTERS:]
    for start in reversed(list(re.finditer(r"^\{", output, re.MULTILINE))[-100:]):
        with suppress(ValueError, RecursionError, msgspec.ValidationError):
            return msgspec.convert(json.JSONDecoder().raw_decode(output, start.start())[0], _Score)
    return None
