"""dmi-lean beside the judge, taking turns on the same goals: `python -m tests.bench.speed`."""

import argparse
import compileall
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from contextlib import contextmanager
from pathlib import Path

import psutil

import harness
from harness.goals.generator import generate
from harness.tactics import SHIPPED, shipped_tactic
from harness.toolchain import find_lean
from tests.bench import relay
from tests.e2e.proxy.raw_client import RawClient
from tests.oracle import reference
from tests.scoring.support import private_mb, workers

AFTER_EDIT = "Re-score in the editor after an edit"
NEW_PROOFS = "… one that changes every proof"
FIRST_VERDICT = "First verdict"
UNCHANGED = "Re-score of unchanged text"
COLD = "One cold dmi-lean score"
TARGETS = {AFTER_EDIT: 0.55, NEW_PROOFS: 0.55, FIRST_VERDICT: 0.1, UNCHANGED: 0.02, COLD: 1.5}
MEMORY_TARGET = 1.2
PROXY_MB_TARGET = 100


class Editor:
    """A submission open in the proxy, with Lean's own server at work on each edit too."""

    def __init__(self, client, file):
        self.client, self.text = client, file.read_text("utf-8")
        # An explanation would run during the judge's turn, and slow it.
        client.initialize(file.parent, options={"status": True, "explainAfterScore": False})
        self.uri = client.open(file, self.text)
        self.fingerprint = self.score()[2]["fingerprint"]
        self.client.elaborated(self.uri)

    def edit(self, *, every_proof=False):
        """`dmi_auto` gets a last branch, which leaves the proofs alone, or a first step that changes them."""
        number = self.client.versions[self.uri]
        above, _, branches = self.text.rstrip().removesuffix(")").rpartition("`(tactic|")
        body = f'{branches} | fail "edit {number}"'
        if every_proof:
            body = f"((have n := nat_lit {number}; clear n); ({branches}))"
        text = f"{above}`(tactic|{body})\n"
        self.client.change(self.uri, text)
        return text

    def score(self):
        """Seconds to the report and to the first verdict, and the report."""
        self.client.messages.clear()
        started = time.perf_counter()
        reply = self.client.reply(self.client.start_command("dmi.score", uri=self.uri))
        first = next((it for it in self.client.messages if it.method == "dmi/verdict"), reply)
        return reply.arrived - started, first.arrived - started, reply.json["result"]

    def megabytes(self):
        [worker] = workers(self.client.process.pid)
        return psutil.Process(self.client.process.pid).memory_info().rss / 2**20, private_mb(worker)


@contextmanager
def editor_on(file):
    with RawClient(cwd=file.parent) as client:
        yield Editor(client, file)


def run_judge(text, seed=1):
    goals = [{"id": it.id, "sig": it.sig, "preamble": it.preamble} for it in generate(seed).goals]
    return reference.judge(text, goals)


def command_seconds(*arguments):
    started = time.perf_counter()
    subprocess.run(
        [sys.executable, "-m", "harness.cli", *map(str, arguments)], capture_output=True, check=True
    )
    return time.perf_counter() - started


def row(name, ours, theirs, target, unit="s"):
    ratio = ours / theirs
    verdict = f"{'within' if ratio <= target else 'OVER'} {target}" if target else ""
    print(f"  {name:38} {ours:9.3f} {unit:2} {theirs:9.3f} {unit:2} {ratio:7.3f}  {verdict}", flush=True)


def after_edit(editor, every_proof):
    """Seconds to our report, to our first verdict, and to the judge's answer on the same text."""
    text = editor.edit(every_proof=every_proof)
    whole, first, report = editor.score()
    editor.client.elaborated(editor.uri)
    judged = run_judge(text)
    assert report["fingerprint"] == judged["fingerprint"] == editor.fingerprint
    return whole, first, judged["wallMs"] / 1000


def one_set(file, rounds, targets):
    seconds = defaultdict(list)
    with editor_on(file) as editor:
        for _ in range(rounds):
            whole, first, judge = after_edit(editor, every_proof=False)
            seconds[AFTER_EDIT].append((whole, judge))
            seconds[FIRST_VERDICT].append((first, judge))
            seconds[UNCHANGED].append((editor.score()[0], judge))
            seconds[COLD].append((command_seconds("score", file), run_judge(editor.text)["wallMs"] / 1000))
        for _ in range(rounds):
            whole, _, judge = after_edit(editor, every_proof=True)
            seconds[NEW_PROOFS].append((whole, judge))
    for name in TARGETS:
        row(name, *map(statistics.median, zip(*seconds[name], strict=True)), targets.get(name))


def many_sets_once(file, seeds):
    """Half of the judge's runs come before ours and half after, in case the machine drifts."""
    text = file.read_text("utf-8")
    before = sum(run_judge(text, seed)["wallMs"] for seed in range(1, seeds + 1, 2))
    ours = command_seconds("score", file, "--seeds", f"1-{seeds}")
    after = sum(run_judge(text, seed)["wallMs"] for seed in range(2, seeds + 1, 2))
    return ours, (before + after) / 1000


def many_sets(file, seeds, rounds):
    turns = sorted((many_sets_once(file, seeds) for _ in range(rounds)), key=lambda it: it[0] / it[1])
    row(f"{seeds} seeds in one command", *turns[rounds // 2], None)
    if rounds > 1:
        print(f"    each turn: {' '.join(f'{ours / judge:.2f}' for ours, judge in turns)}")


def through_the_proxy(rounds):
    """One Lean process can be a tenth faster than the next, so each round starts a new pair."""
    print("Through the proxy, beside Lean's server directly")
    found = []
    for _ in range(rounds):
        with relay.servers() as pair:
            found.append((relay.goal_request(pair), relay.large_completion(pair)))
    goal, completion = (
        sorted(each, key=lambda it: it.ratio)[rounds // 2] for each in zip(*found, strict=True)
    )
    row("A goal request", 1000 * goal.proxied, 1000 * goal.direct, relay.GOAL_TARGET, "ms")
    name = f"A {completion.reply_bytes / 1e6:.1f} MB completion list"
    row(name, 1000 * completion.proxied, 1000 * completion.direct, relay.COMPLETION_TARGET, "ms")


def memory(file, rescores):
    print(f"Memory after {rescores} re-scores of the chain, beside that after 10")
    held = {}
    with editor_on(file) as editor:
        for done in range(1, rescores + 1):
            editor.edit()
            editor.score()
            if done in (10, rescores):
                held[done] = editor.megabytes()
    for name, late, early in zip(["The proxy", "The scoring worker"], held[rescores], held[10], strict=True):
        row(name, late, early, MEMORY_TARGET, "MB")
    row("The proxy, beside its limit", held[rescores][0], PROXY_MB_TARGET, 1, "MB")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tactics", nargs="*", choices=SHIPPED, default=SHIPPED)
    parser.add_argument("--rounds", type=int, default=7, help="each row is the median of this many")
    parser.add_argument("--seeds", type=int, default=20, help="0 leaves the row out")
    parser.add_argument("--rescores", type=int, default=500, help="under 10 leaves the memory rows out")
    chosen = parser.parse_args()
    # An installed package has its bytecode, which a checkout under PYTHONDONTWRITEBYTECODE never gets.
    compileall.compile_dir(Path(harness.__file__).parent, quiet=1)
    with tempfile.TemporaryDirectory() as folder:
        os.environ |= {"DMI_LEAN_BIN": str(find_lean().executable), "DMI_LEAN_DATA": folder}
        command_seconds("setup")
        files = {name: Path(folder, name, "tactic.lean") for name in SHIPPED}
        for name, file in files.items():
            file.parent.mkdir()
            file.write_text(shipped_tactic(name), "utf-8")
        print(f"{'':40} {'dmi-lean':>12} {'beside':>12} {'ratio':>7}  target")
        for name in chosen.tactics:
            print(f"The {name}, beside the judge")
            one_set(files[name], chosen.rounds, TARGETS if name == "chain" else {})
            if chosen.seeds:
                many_sets(files[name], chosen.seeds, chosen.rounds if name == "chain" else 1)
        through_the_proxy(chosen.rounds)
        if chosen.rescores >= 10:
            memory(files["chain"], chosen.rescores)


if __name__ == "__main__":
    main()
