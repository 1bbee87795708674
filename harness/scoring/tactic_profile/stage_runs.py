"""What the stages did on one goal. A stage is an alternative of the outermost `first` that ran."""

from collections.abc import Sequence
from typing import NamedTuple

from harness.lean.protocol import Recording, StageRun


class Ran(NamedTuple):
    """One run of a stage."""

    stage: int
    heartbeats: int
    """In Lean's allocations."""
    is_kept: bool
    """Whether it is in the final proof."""
    how: StageRun


class StageRuns(tuple[Ran, ...]):
    """In the order in which they ended."""

    @classmethod
    def of(cls, recording: Recording) -> "StageRuns":
        kept = set(recording.kept)
        return cls(
            Ran(run.alternative, run.heartbeats, index in kept, run.stage)
            for index, run in enumerate(recording.runs)
            if run.stage and run.alternative is not None
        )

    def among(self, ids: Sequence[int]) -> list[Ran]:
        """Those of one `first`, each known by its place there instead of its id."""
        return [it._replace(stage=ids.index(it.stage)) for it in self if it.stage in ids]
