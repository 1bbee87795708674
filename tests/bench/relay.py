"""What the proxy adds to Lean's own latency, for `speed.py` to report.

Run by itself, it times the proxy's start: `python -m tests.bench.relay [--rounds N] [--beside SERVER]`.
"""

import argparse
import statistics
import tempfile
import time
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

from harness.toolchain.project import server_command
from tests.e2e.proxy.raw_client import PROXY, RawClient, at

GOAL_TARGET = 1.3
COMPLETION_TARGET = 1.1
COMPLETION_BYTES = 2_000_000

# A submission, so that our features are at work beside the relay.
_TEXT = """\
macro "dmi_auto" : tactic => `(tactic| first | rfl | simp)
theorem swap (a b : Nat) (h : a ≤ b) : a + b = b + a := by
  skip
  omega
example : Nat := {prefix}
"""
_PREFIX = "l"


@dataclass(frozen=True)
class Comparison:
    """Medians, in seconds."""

    direct: float
    proxied: float
    reply_bytes: int

    @property
    def ratio(self):
        return self.proxied / self.direct


@dataclass(frozen=True)
class Pair:
    direct: RawClient
    proxied: RawClient
    uri: str


@contextmanager
def servers():
    """Lean's server directly and through the proxy, each with the same file elaborated."""
    with ExitStack() as stack:
        root = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        clients = [
            stack.enter_context(RawClient(command, cwd=root)) for command in (server_command(root), PROXY)
        ]
        for client in clients:
            client.initialize(root)
            uri = client.open(root / "tactic.lean", _TEXT.format(prefix=_PREFIX))
            client.elaborated(uri)
            client.request("$/lean/waitForILeans", {})
        yield Pair(*clients, uri)


def goal_request(pair, samples=1000):
    return _compare(pair, "$/lean/plainGoal", at(pair.uri, 2, 2), samples)


def large_completion(pair, samples=31):
    found = _compare(pair, "textDocument/completion", at(pair.uri, 4, 17 + len(_PREFIX)), samples)
    assert found.reply_bytes >= COMPLETION_BYTES, f"the list has only {found.reply_bytes} bytes"
    return found


def _compare(pair, method, params, samples):
    """The two take turns at going first, and the first round only warms them."""
    seconds = {pair.direct: [], pair.proxied: []}
    for turn in range(samples + 1):
        for client in list(seconds)[:: 1 if turn % 2 else -1]:
            elapsed, reply = client.timed(method, params)
            seconds[client].append(elapsed)
    assert reply.json["result"]
    return Comparison(*(statistics.median(times[1:]) for times in seconds.values()), len(reply.body))


def _start(command):
    """The seconds until `initialize` is answered, and until a broken rule is marked."""
    with tempfile.TemporaryDirectory() as folder:
        started = time.perf_counter()
        with RawClient(command, cwd=folder) as client:
            client.initialize(Path(folder))
            answered = time.perf_counter()
            uri = client.open(Path(folder, "tactic.lean"), _TEXT.format(prefix="sorry"))
            client.wait(lambda: client.codes(uri))
            return answered - started, time.perf_counter() - started


def main():
    parser = argparse.ArgumentParser(description="Time the proxy's start.")
    parser.add_argument("--rounds", type=int, default=9)
    parser.add_argument("--beside", help="another dmi-lean-lsp, which takes turns with this one")
    options = parser.parse_args()
    commands = {"this": PROXY} | ({options.beside: [options.beside]} if options.beside else {})
    rounds = [{name: _start(command) for name, command in commands.items()} for _ in range(options.rounds)]
    for name in commands:
        answered, marked = map(statistics.median, zip(*(it[name] for it in rounds), strict=True))
        print(f"{name}: initialize in {answered:.2f} s, the first finding in {marked:.2f} s")


if __name__ == "__main__":
    main()
