"""`python -m tests.e2e.editors.lint`: tsc and ESLint on the extension, with no Node installed beforehand."""

import sys
import tempfile
from pathlib import Path

from tests.e2e.editors.tools import Tools, copy_sources


def main():
    with tempfile.TemporaryDirectory() as folder:
        copy_sources(Path(folder))
        try:
            Tools().npm("run", "lint", folder=folder)
        except AssertionError as failure:
            sys.exit(str(failure))
    print("tsc and ESLint found nothing.")


if __name__ == "__main__":
    main()
