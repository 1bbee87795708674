"""Add up the runs of each proof, by alternative and by chain of alternatives."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from harness.lean.protocol import Alternative, Recording, TacticRun
from harness.scoring.tactic_profile.model import Call, Node
from harness.text.lines import Lines

# A large tactic has thousands of chains that cost next to nothing.
_MOST_CALLS = 2000
_Chain = tuple[int, ...]


@dataclass
class _Counts:
    """Heartbeats are in Lean's allocations here, so that many small runs do not round to nothing."""

    tried: int = 0
    succeeded: int = 0
    wins: int = 0
    guards: int = 0
    heartbeats: int = 0
    wasted: int = 0


@dataclass
class Tally:
    by_node: defaultdict[int, _Counts] = field(default_factory=lambda: defaultdict(_Counts))
    by_chain: defaultdict[_Chain, _Counts] = field(default_factory=lambda: defaultdict(_Counts))
    """A chain's heartbeats are its own, without those of the longer chains that continue it."""

    def add(self, recording: Recording, *, closed: bool) -> None:
        runs, kept = recording.runs, set(recording.kept if closed else ())
        wasted = _wasted(runs, kept)
        winners: set[int] = set()
        winning_chains: set[_Chain] = set()
        # The runs around the present one: the place of the first run inside each, its chain, and all the
        # alternatives that are running. A folded chain leaves some of those out.
        around: list[tuple[int, _Chain, frozenset[int]]] = [(0, (), frozenset())]
        for index, run in reversed(list(enumerate(runs))):
            if (node := run.alternative) is None:
                continue
            while index < around[-1][0]:
                around.pop()
            _, outer, running = around[-1]
            chain = outer[: outer.index(node) + 1] if node in outer else (*outer, node)
            around.append((index - run.inner, chain, running | {node}))
            self.by_node[node].tried += 1
            self.by_node[node].succeeded += run.succeeded
            self.by_chain[chain].tried += 1
            shares = [(self.by_chain[chain], 1), (self.by_chain[outer], -1)]
            for counts, sign in [*shares, (self.by_node[node], int(node not in running))]:
                counts.heartbeats += sign * run.heartbeats
                counts.wasted += sign * wasted[index]
            if index in kept:
                winners.add(node)
                winning_chains.add(chain)
        for node in winners:
            self.by_node[node].wins += 1
        for chain in winning_chains:
            self.by_chain[chain].wins += 1
        for tested in {it.alternative for it in runs if closed and it.is_test and it.succeeded}:
            if tested is not None:
                self.by_node[tested].guards += 1

    def nodes(self, alternatives: Sequence[Alternative], text: str) -> list[Node]:
        lines = Lines(text)
        return [
            Node(
                id=it.id,
                parent=it.parent,
                macro=it.tactic,
                text=lines.text_at(it.range.span),
                span=it.range.span,
                tried=(counts := self.by_node[it.id]).tried,
                succeeded=counts.succeeded,
                wins=counts.wins,
                guards=counts.guards,
                heartbeats=round(counts.heartbeats / 1000),
                wasted_heartbeats=round(counts.wasted / 1000),
                dead=not (counts.wins or counts.guards or it.is_fail),
            )
            for it in sorted(alternatives, key=lambda it: it.id)
        ]

    def calls(self) -> list[Call]:
        spent: defaultdict[_Chain, int] = defaultdict(int)
        wasted: defaultdict[_Chain, int] = defaultdict(int)
        for chain, counts in self.by_chain.items():
            for length in range(1, len(chain) + 1):
                spent[chain[:length]] += counts.heartbeats
                wasted[chain[:length]] += counts.wasted
        hottest = sorted(spent, key=lambda chain: (-spent[chain], len(chain)))[:_MOST_CALLS]
        rank = {chain: place for place, chain in enumerate(hottest)}
        hottest.sort(key=lambda chain: [rank[chain[:length]] for length in range(1, len(chain) + 1)])
        return [
            Call(
                node=chain[-1],
                depth=len(chain) - 1,
                tried=self.by_chain[chain].tried,
                wins=self.by_chain[chain].wins,
                heartbeats=round(spent[chain] / 1000),
                wasted_heartbeats=round(wasted[chain] / 1000),
            )
            for chain in hottest
        ]


def _wasted(runs: Sequence[TacticRun], kept: set[int]) -> list[int]:
    """All of a run that was not kept, and of one that was, what was wasted inside it."""
    wasted: list[int] = []
    for index, run in enumerate(runs):
        inner, total = index - 1, 0 if index in kept else run.heartbeats
        while index in kept and inner >= index - run.inner:
            total += wasted[inner]
            inner -= runs[inner].inner + 1
        wasted.append(total)
    return wasted
