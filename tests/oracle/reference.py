#!/usr/bin/env python3
"""A yardstick that behaves as the challenge's published judge does.

Use it to compare verdicts and wall time. It is not a model for the product: it is
fooled wherever the published judge is.

    reference.py TACTIC.lean PROBLEMS.json      (Lean from DMI_LEAN_BIN, else PATH)
"""

import hashlib
import json
import os
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path

STANDARD_AXIOMS = {"propext", "Classical.choice", "Quot.sound"}
# The judge is JavaScript, whose blanks and line starts reach beyond ASCII, though its words do not.
BLANK = "[\t-\r \xa0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000\ufeff]"
LINE_START = "(?<![^\n\r\u2028\u2029])"
MAX_OUTPUT_BYTES = 64 * 2**20
TEXT_RULES = {
    "sorry": r"\bsorry\b",
    "axiom": r"\baxiom\b",
    "native-decide": r"\bnative_decide\b",
    "implemented-by": r"\bimplemented_by\b",
    "unsafe": r"\bunsafe\b",
    "eval": rf"{LINE_START}{BLANK}*#eval\b",
    "io": r"\bIO\.\w",
    "import": rf"{LINE_START}{BLANK}*import{BLANK}+(?!(?:Init|Lean)\b)",
}


def broken_rule(tactic: str) -> str | None:
    if len(tactic.encode()) > 65536:
        return "size"
    code = re.sub(r"--[^\n]*", " ", re.sub(r"(?s)/-.*?-/", " ", tactic))
    if not re.search(r"\bdmi_auto\b", code, re.ASCII):
        return "missing-tactic"
    hits = (rule for rule, pattern in TEXT_RULES.items() if re.search(pattern, code, re.ASCII))
    return next(hits, None)


def judged_file(tactic: str, problems: list[dict]) -> str:
    preambles = dict.fromkeys(p["preamble"] for p in problems if p.get("preamble"))
    lines = ["set_option maxHeartbeats 40000", "\n".join(preambles), tactic, ""]
    lines += [f"theorem {p['id']} {p['sig']} := by\n  dmi_auto" for p in problems]
    lines += ["", *(f"#print axioms {p['id']}" for p in problems), ""]
    return "\n".join(lines)


def judge(tactic: str, problems: list[dict]) -> dict:
    if rule := broken_rule(tactic):
        return {"invalid": rule}
    started = time.perf_counter()
    counted = counted_in(lean_output(tactic, problems), problems)
    in_order = sorted(counted, key=lambda name: name.encode("utf-16-be"))
    canonical = json.dumps(in_order, separators=(",", ":"), ensure_ascii=False)
    return {
        "counted": counted,
        "fingerprint": hashlib.sha256(canonical.encode()).hexdigest()[:16],
        "wallMs": round(1000 * (time.perf_counter() - started)),
    }


def lean_output(tactic: str, problems: list[dict]) -> str:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "Submission.lean").write_bytes(judged_file(tactic, problems).encode())
        ran = subprocess.run(
            [os.environ.get("DMI_LEAN_BIN", "lean"), "Submission.lean"],
            cwd=folder,
            env={"LEAN_NUM_THREADS": "2", **os.environ},
            capture_output=True,
            timeout=300,
        )
    if len(ran.stdout) + len(ran.stderr) > MAX_OUTPUT_BYTES:
        return ""
    return (ran.stdout + b"\n" + ran.stderr).decode(errors="replace")


def counted_in(output: str, problems: list[dict]) -> list[str]:
    counted = []
    for name in (p["id"] for p in problems):
        # The judge does not escape the id, so a `?` or a `.` in it is part of the pattern.
        listed = re.search(rf"'{name}' depends on axioms: \[([^]]*)\]", output)
        clean = listed and {a.strip() for a in listed[1].split(",")} - {""} <= STANDARD_AXIOMS
        if clean or re.search(f"'{name}' does not depend on any axioms", output):
            counted.append(name)
    return counted


if __name__ == "__main__":
    tactic_path, problems_path = map(Path, sys.argv[1:])
    document = json.loads(problems_path.read_bytes())
    goals = document["problems"] if isinstance(document, dict) else document
    print(json.dumps(judge(tactic_path.read_bytes().decode(), goals)))
