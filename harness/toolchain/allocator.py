"""A quicker `malloc` for the worker. Lean's own releases bring one, but conda-forge's build uses glibc's.

Heartbeats count allocations, whoever serves them, so no verdict depends on this.
"""

import platform
import re
import sys

from harness.toolchain import Lean

# On ARM, jemalloc refuses a kernel whose pages are larger than those that it was built for.
CONDA_PACKAGES = ["libjemalloc"] if sys.platform == "linux" and platform.machine() == "x86_64" else []


def allocator_variables(lean: Lean) -> dict[str, str]:
    jemalloc = lean.executable.parent.parent / "lib" / "libjemalloc.so.2"
    # Spaces and colons separate the paths in LD_PRELOAD, and cannot be quoted.
    if CONDA_PACKAGES and jemalloc.is_file() and not re.search("[ :]", str(jemalloc)):
        return {"LD_PRELOAD": str(jemalloc)}
    # By default glibc keeps only 7 freed blocks of each size at hand.
    return {"GLIBC_TUNABLES": "glibc.malloc.tcache_count=4000"}
