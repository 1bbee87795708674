"""Which driver serves each command on a Lean, and what is missing with it."""

from dataclasses import dataclass

from harness.attempts.drivers import MISSING_WITH_PLAIN
from harness.attempts.run import Attempts
from harness.toolchain import Lean


@dataclass(frozen=True)
class Serving:
    command: str
    objection: str | None
    """Why plain Lean serves it, as a clause. None if the worker does."""
    missing: tuple[str, ...] = ()


async def drivers_of(lean: Lean) -> list[Serving]:
    """The first call for a Lean compiles the workers and tests them."""
    async with Attempts() as attempts:
        to_bench = await attempts.drivers.objection(lean)
    return [Serving("bench", to_bench, MISSING_WITH_PLAIN if to_bench else ())]
