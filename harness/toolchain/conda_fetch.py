"""Fill a prefix from conda-forge, as a process of its own: `conda_fetch PREFIX SPEC... [--progress]`.

rattler's threads cannot be stopped or joined, and they crash a Python that shuts down while one of them
runs. So only this process loads it, and it ends with no shutdown. A failure's cause is its output.
"""

import argparse
import asyncio
import os
import shutil
import sys
from collections.abc import Sequence
from pathlib import Path

import rattler
from rattler.exceptions import SolverError

from harness.toolchain.conda import NO_BUILD_STATUS


async def _solve_and_link(specs: Sequence[str], prefix: Path, show_progress: bool) -> int:
    # An interrupted install finds here what it had fetched.
    downloads = prefix.with_name(f"{prefix.name}.downloads")
    try:
        records = await rattler.solve(
            ["conda-forge"],
            specs,
            gateway=rattler.Gateway(cache_dir=downloads / "repodata"),
            virtual_packages=rattler.VirtualPackage.detect(),
        )
        await rattler.install(records, prefix, cache_dir=downloads / "packages", show_progress=show_progress)
    except SolverError:
        return NO_BUILD_STATUS
    except Exception as error:  # rattler's errors share no base class
        os.write(sys.stdout.fileno(), os.fsencode(str(error).strip().partition("\n")[0]))
        return 1
    shutil.rmtree(downloads, ignore_errors=True)
    return 0


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("prefix", type=Path)
    parser.add_argument("specs", nargs="+")
    parser.add_argument("--progress", action="store_true")
    asked = parser.parse_args()
    os._exit(asyncio.run(_solve_and_link(asked.specs, asked.prefix, asked.progress)))
