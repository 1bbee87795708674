"""`holes` on random workspaces whose statuses are known: `python -m tests.differential.holes 1-60`.

Both drivers check each. Real Lake builds it too, which shows that a cheat is one that it lets through,
and leaves its .olean files in the next case's way.
"""

import argparse
import asyncio
import os
import subprocess
import tempfile
from collections import Counter
from pathlib import Path

from harness.goals.selection import parse_seeds
from harness.service.holes import HoleChecker
from harness.toolchain.project import project_tools
from tests.differential.solutions import case
from tests.leaneval.solving import workspace


async def violations(checker, seed, root, driver="worker"):
    """What this case shows to be wrong, in words."""
    it = case(seed)
    workspace(root, it.heads, it.submission, helpers=it.helpers, deps=it.deps)
    report = await checker.check(root)
    holes = {hole.name: hole for hole in report.holes}
    found = [
        f"{name} is {holes[name].status}, and should be {status}. {holes[name].message}"
        for name, status in it.statuses.items()
        if holes[name].status != status
    ]
    if report.driver != driver:
        found.append(f"the driver is {report.driver}")
    if report.complete != (set(it.statuses.values()) == {"proved"}):
        found.append(f"complete is {report.complete}")
    errors = [each for each in report.findings if each.code == "lean-error"]
    if bool(errors) == it.builds:
        found.append(f"Lean's errors are {errors}")
    return found


def lake_builds(root):
    command = [project_tools(root).lake, "build", "Solution"]
    return subprocess.run(command, cwd=root, capture_output=True, check=False).returncode == 0


async def compare(seeds):
    tally = Counter()

    with tempfile.TemporaryDirectory() as folder:
        async with HoleChecker() as checker:
            for seed in seeds:
                found, it, root = [], case(seed), Path(folder, "case")
                for driver in ("worker", "plain"):
                    os.environ["DMI_LEAN_DRIVER"] = driver
                    found += [f"{driver}: {each}" for each in await violations(checker, seed, root, driver)]
                if await asyncio.to_thread(lake_builds, root) != it.builds:
                    found.append(f"Lake {'fails' if it.builds else 'builds it'}")
                tally.update([*it.statuses.values(), *["violations"] * len(found)])
                print(*found, f"Up to {seed}: {dict(tally)}", sep="\n", flush=True)
    return tally["violations"]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("seeds", type=parse_seeds, help="a range such as 1-60")
    first, last = parser.parse_args().seeds
    raise SystemExit(bool(asyncio.run(compare(range(first, last + 1)))))
