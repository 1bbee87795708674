"""The golden cases, and the command line around them."""

import hashlib
import json
import subprocess
import sys

import pytest

from harness.leaneval import GeneratorError
from harness.leaneval.generator.contract import MAX_BYTES
from tests.leaneval.project import CASES, render_case

GOLDEN = sorted(path.parent.name for path in CASES.glob("*/expected"))
REFUSED = {
    "error_bad_group": ["`sample`", "group"],
    "error_cites_after_hole": ["`late`", "after the first hole"],
    "error_content_mismatch": ["`sample`", "moduleContent", "Sample.lean"],
    "error_duplicate_dependency": ["`Alpha`"],
    "error_duplicate_problem_id": ["Duplicate problem id `sample`"],
    "error_duplicate_tag": ["`sample`", "duplicate tag `easy`"],
    "error_hole_name_mismatch": ["`sample`", "`other`", "`goal`"],
    "error_malformed_json": ["Invalid generator request"],
    "error_missing_ilean": [
        "Bench.Sample",
        str(CASES / "error_missing_ilean/context/.lake/build/lib/lean/Bench/Sample.ilean"),
    ],
    "error_module_header": ["Bench.Sample", "`module`"],
    "error_no_problems": ["at least one problem"],
    "error_parameter_mismatch": ["`goal`", "explicit parameters"],
    "error_schema_version": ["Unsupported schemaVersion 7; expected 1"],
    "error_solution_only_import": ["Pool.Basic", "solution-only"],
    "error_solution_only_unpinned": ["`proof-pool`", "not pinned"],
    "error_stale_ilean": ["stale", "column 47", "line 6"],
    "error_term_proof": ["`sample`", "cannot be separated"],
    "error_tooling_import": ["Bench.Sample", "EvalTools.Extra"],
    "error_unknown_field": ["resolvedHole contains an unknown field", "`colour`"],
}


def run(*arguments, case="astral_unicode", stdin=b""):
    command = [sys.executable, "-c", "from harness.leaneval.generator.cli import main; main()", *arguments]
    return subprocess.run(command, cwd=CASES / case, input=stdin, capture_output=True, check=False)


def test_no_case_is_left_out():
    assert len(GOLDEN) == 29
    assert sorted(REFUSED) == sorted(path.parent.name for path in CASES.glob("*/error.txt"))


@pytest.mark.parametrize("case", GOLDEN)
def test_golden_files(case):
    folder = CASES / case / "expected"
    expected = {
        p.relative_to(folder).as_posix(): p.read_bytes().decode() for p in folder.rglob("*") if p.is_file()
    }
    files = render_case(case)
    assert {f"{f.problem_id}/{f.path}": f.content for f in files if f.path != "README.md"} == expected


@pytest.mark.parametrize("case", REFUSED)
def test_refusals_name_their_cause(case):
    with pytest.raises(GeneratorError) as refusal:
        render_case(case)
    assert [fragment for fragment in REFUSED[case] if fragment not in str(refusal.value)] == []


def test_the_response_is_the_same_from_a_file_and_from_standard_input():
    folder = CASES / "support_definitions"
    before = sorted(folder.rglob("*"))
    by_path = run("request.json", case=folder.name)
    piped = run(case=folder.name, stdin=b"\xef\xbb\xbf" + (folder / "request.json").read_bytes())
    assert (by_path.returncode, by_path.stderr, by_path.stdout) == (0, b"", piped.stdout)
    assert sorted(folder.rglob("*")) == before

    response = json.loads(by_path.stdout)
    assert by_path.stdout.decode() == json.dumps(response, indent=2) + "\n"
    assert list(response) == ["schemaVersion", "files"]
    assert " ".join(file["path"] for file in response["files"]) == (
        "README.md lean-toolchain lakefile.toml Challenge.lean Solution.lean Submission.lean "
        "Submission/Helpers.lean WorkspaceTest.lean config.json ChallengeDeps.lean holes.json"
    )
    for file in response["files"]:
        assert list(file) == ["problemId", "path", "sha256", "content"]
        assert file["sha256"] == hashlib.sha256(file["content"].encode()).hexdigest()


@pytest.mark.parametrize(
    ("arguments", "stdin", "cause"),
    [
        (["a", "b"], b"", "usage"),
        (["absent.json"], b"", "absent.json"),
        ([], b"", "Invalid generator request"),
        ([], b'{"\\u001b[2J": 1}', r"unknown field `\x1b[2J`"),
        ([], None, "over 64 MB"),
    ],
)
def test_a_failure_is_one_line_on_standard_error(arguments, stdin, cause):
    done = run(*arguments, stdin=b" " * (MAX_BYTES + 1) if stdin is None else stdin)
    assert (done.returncode, done.stdout) == (1, b"")
    [line] = done.stderr.decode().splitlines()
    assert line.startswith("lean-eval-generator: ")
    assert cause in line
