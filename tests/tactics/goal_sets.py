"""Goal sets from outside the generator.

`python -m tests.tactics.goal_sets NAME` prints one as a problems file.
Each file in sets/ holds a heading, definitions, and then one `theorem ID SIG := by dmi_auto` a line.
"""

import json
import re
import sys
from pathlib import Path

FOLDER = Path(__file__).with_name("sets")
NAMES = sorted(path.stem for path in FOLDER.glob("*.lean"))
THEOREM = re.compile(r"^theorem (\S+) (.+) := by dmi_auto$", re.MULTILINE)


def problems(name):
    _heading, _, text = (FOLDER / f"{name}.lean").read_text(encoding="utf-8").partition("-/")
    preamble = THEOREM.sub("", text).strip()
    return [{"id": goal, "sig": sig, "preamble": preamble} for goal, sig in THEOREM.findall(text)]


if __name__ == "__main__":
    if len(sys.argv) != 2 or sys.argv[1] not in NAMES:
        sys.exit(f"Name one of these sets: {', '.join(NAMES)}")
    print(json.dumps({"problems": problems(sys.argv[1])}, indent=1))
