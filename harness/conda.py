"""Install programs from conda-forge into a prefix that is either whole or unused."""

import shutil
from collections.abc import Callable, Sequence
from pathlib import Path

from harness.errors import UserError

# Conda packages hold their absolute prefix, so a finished install cannot be renamed into place.
_FINISHED_MARKER = ".install-finished"


class InstallError(UserError):
    """The download or the unpacking failed."""


class NoBuildError(InstallError):
    """conda-forge has no such package for this platform."""


def is_installed(prefix: Path) -> bool:
    return (prefix / _FINISHED_MARKER).is_file()


def install(
    specs: Sequence[str],
    prefix: Path,
    *,
    show_progress: bool = False,
    on_wait: Callable[[], None] = lambda: None,
) -> None:
    """Install `specs` unless that is done already. `on_wait` is called if another process is at it."""
    import asyncio

    from filelock import FileLock, Timeout

    lock = FileLock(prefix.with_name(f"{prefix.name}.lock"))
    try:
        prefix.parent.mkdir(parents=True, exist_ok=True)
        try:
            lock.acquire(blocking=False)
        except Timeout:
            on_wait()
            lock.acquire()
        if not is_installed(prefix):
            shutil.rmtree(prefix, ignore_errors=True)
            asyncio.run(_solve_and_link(specs, prefix, show_progress))
            (prefix / _FINISHED_MARKER).touch()
    except OSError as error:
        raise InstallError(str(error)) from error
    finally:
        lock.release()


async def _solve_and_link(specs: Sequence[str], prefix: Path, show_progress: bool) -> None:
    import rattler
    from rattler.exceptions import SolverError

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
    except SolverError as error:
        raise NoBuildError(f"conda-forge has no build of {' '.join(specs)} for this platform") from error
    except Exception as error:  # rattler's errors share no base class
        raise InstallError(str(error).strip().partition("\n")[0]) from error
    shutil.rmtree(downloads, ignore_errors=True)
