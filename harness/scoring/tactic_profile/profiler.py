"""From watched proofs to a profile, whether they are of the challenge's goals or of any theorems."""

from collections.abc import Collection, Sequence
from functools import cached_property

from msgspec.structs import replace

from harness.lean.protocol import Alternative, Recording
from harness.scoring.tactic_profile.model import Stuck, StuckGoal, TacticProfile
from harness.scoring.tactic_profile.tally import Tally
from harness.text.declarations import declarations
from harness.text.scopes import Scopes
from harness.text.tokens import Tokens


class Profiler:
    def __init__(self) -> None:
        self.alternatives: Sequence[Alternative] = ()
        self._tally = Tally()
        self._heartbeats = 0
        self._measured: set[str] = set()
        self._stuck: dict[str, StuckGoal] = {}

    def add(self, goal: StuckGoal, heartbeats: int, recording: Recording, *, had_errors: bool) -> None:
        """`goal` has the verdict of the real run, and `had_errors` is about the watched one."""
        closed = goal.status == "closed"
        # Close to the limit, the little that watching costs can decide a goal.
        if had_errors if closed else not had_errors and goal.status == "timeout":
            return
        self._measured.add(goal.name)
        self._heartbeats += heartbeats
        self._tally.add(recording, closed=closed)
        if not closed:
            stuck = [
                Stuck(node=it.alternative, stage=it.stage, state=it.state, message=it.message.strip())
                for it in recording.stuck
                if had_errors
            ]
            self._stuck[goal.name] = replace(goal, stuck=stuck)

    def profile(self, text: str, goal_set: str, goals: Sequence[StuckGoal]) -> TacticProfile:
        """`text` is the file with the alternatives, and `goals` are all that were run, watched or not."""
        return TacticProfile(
            valid=True,
            findings=[],
            goal_set=goal_set,
            part_of=None,
            solved=sum(it.status == "closed" for it in goals),
            total=len(goals),
            heartbeats=self._heartbeats,
            nodes=self._tally.nodes(self.alternatives, text),
            calls=self._tally.calls(),
            open_goals=[self._stuck.get(it.name, it) for it in goals if it.status != "closed"],
            unmeasured=[it.name for it in goals if it.name not in self._measured],
        )


class Definitions:
    """Lean names the definitions on which a statement rests, and they are shown as they were written."""

    def __init__(self, text: str) -> None:
        self._text = text

    def sources(self, names: Collection[str]) -> list[str]:
        found = sorted(self._stretches[it] for it in set(names) if it in self._stretches)
        return [self._text[start:end].strip() for start, end in found]

    @cached_property
    def _stretches(self) -> dict[str, tuple[int, int]]:
        tokens, stretches = Tokens(self._text), {}
        for it in declarations(tokens, Scopes(tokens)):
            if it.kind != "theorem":
                last = tokens.command_around(it.keyword)[-1]
                end = tokens.modifiers_start(last + 1) if tokens.token(last + 1) else tokens.end(last)
                stretches[".".join(it.name)] = tokens.starts[it.keyword], end
        return stretches
