"""Run Resolve.lean, whose structures these mirror."""

import tempfile
from collections.abc import Sequence
from importlib.resources import files
from pathlib import Path

import msgspec

from harness.errors import UserError
from harness.lean.build import compiled_library
from harness.lean.one_shot import run_once
from harness.lean.toolchain import Lean
from harness.scoring.limits import DEFAULT_MEMORY_MB, JUDGE_SECONDS

_MODULE = "DmiResolve"


class Hole(msgspec.Struct):
    name: str
    text: str


class Job(msgspec.Struct):
    preamble: str
    holes: list[Hole] = []
    tactics: list[str] = []


class Binder(msgspec.Struct):
    name: str | None
    explicit: bool


class Resolved(msgspec.Struct):
    name: str
    start: tuple[int, int]
    stop: tuple[int, int]
    binders: list[Binder]
    ilean: msgspec.Raw


class HoleAnswer(msgspec.Struct):
    error: str | None
    resolved: Resolved | None


class LocalsUse(msgspec.Struct):
    offset: int
    before: str
    after: str
    grind: bool


class TacticAnswer(msgspec.Struct, rename="camel"):
    locals_uses: list[LocalsUse]
    failing: list[int]
    syntax_error_line: int | None


class Answer(msgspec.Struct, rename="camel"):
    constants: list[str]
    simp_locals: list[str]
    grind_locals: list[str]
    holes: list[HoleAnswer]
    tactics: list[TacticAnswer]


async def ask(lean: Lean, jobs: Sequence[Job]) -> list[Answer]:
    source = (files(__package__) / "Resolve.lean").read_text(encoding="utf-8")
    library = await compiled_library(lean, {_MODULE: source})
    with tempfile.TemporaryDirectory(prefix="dmi-lean-") as scratch:
        folder = Path(scratch)
        (folder / "Main.lean").write_text(f"import {_MODULE}\n", encoding="utf-8")
        (folder / "jobs.json").write_bytes(msgspec.json.encode(jobs))
        (folder / "answers").touch()
        finished = await run_once(
            [str(lean.executable), "--run", "Main.lean", "jobs.json", "answers"],
            folder,
            environment={"LEAN_PATH": str(library)},
            seconds=JUDGE_SECONDS + sum(1 + len(job.holes) for job in jobs),
            memory_mb=DEFAULT_MEMORY_MB,
        )
        *lines, _ = (folder / "answers").read_bytes().split(b"\n")
    if len(lines) < len(jobs):
        holes = jobs[len(lines)].holes
        what = (
            f"the preamble or a statement of the goals from `{holes[0].name}` on" if holes else "the tactic"
        )
        why = f"was stopped for {finished.stopped_for}" if finished.stopped_for else "crashed"
        raise UserError(f"Lean {why} while it read {what}. {finished.output[-1000:]}".strip())
    return [msgspec.json.decode(line, type=Answer) for line in lines]
