"""Which driver serves each command on a Lean, and what is missing with it."""

from dataclasses import dataclass

from harness.attempts.drivers import MISSING_WITH_PLAIN
from harness.attempts.run import Attempts
from harness.errors import UserError
from harness.prove.portfolio import MISSING
from harness.service.holes import holes_driver
from harness.toolchain import Lean

_DRIVERS = {"worker": "runs on the worker", "plain": "runs on plain Lean"}


@dataclass(frozen=True)
class Serving:
    command: str
    how: str
    """The rest of a sentence about the command."""
    notes: tuple[str, ...] = ()


async def drivers_of(lean: Lean) -> list[Serving]:
    """The first call for a Lean compiles the workers and tests them."""
    async with Attempts() as attempts:
        to_bench, to_prove = [await attempts.drivers.objection(lean, it) for it in ("InPlace", "Prove")]
    driver = _DRIVERS["plain" if to_bench else "worker"]
    bench = _serving("bench", driver, to_bench, MISSING_WITH_PLAIN)
    prove = _serving("prove", f"{driver} without its search" if to_prove else driver, to_prove, MISSING)
    return [bench, prove, await _holes(lean)]


def _serving(command: str, driver: str, objection: str | None, missing: tuple[str, ...]) -> Serving:
    if objection is None:
        return Serving(command, driver)
    return Serving(command, f"{driver}, because {objection}", tuple(f"Missing: {it}." for it in missing))


async def _holes(lean: Lean) -> Serving:
    try:
        driver, notes = await holes_driver(lean)
    except UserError as error:
        return Serving("holes", "cannot run", (str(error),))
    return Serving("holes", _DRIVERS[driver], tuple(notes))
