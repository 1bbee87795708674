"""The Python interface."""

import asyncio

import psutil
import pytest

from harness import UserError, Workbench

ROW = {"formal_statement": "theorem it (n : Nat) : n < n + 1 := by", "proof": "omega"}


def test_it_works_inside_an_event_loop_with_one_lean_that_ends_with_it(lean):
    def leans():
        return {it.pid for it in psutil.Process().children(recursive=True) if it.name().startswith("lean")}

    async def notebook():
        others = leans()
        with Workbench(trusted=True) as workbench:
            assert workbench.bench(ROW).goals[0].own.status == "closed"
            warm = leans() - others
            assert workbench.bench("example : 1 = 2 := sorry", ["rfl"]).goals[0].results[0].status == "open"
            assert leans() - others == warm != set()
        assert leans() <= others

    asyncio.run(notebook())


@pytest.mark.slow
def test_prove_takes_text_and_paths(workbench, write):
    text = "theorem it (n : Nat) : n < n + 1 := by sorry\n"
    [found] = workbench.prove(text).sorries
    assert (found.status, found.blocked_by) == ("proved", ())
    assert workbench.prove(file := write("A.lean", text), write=True).proved == 1
    assert file.read_text("utf-8") == text.replace("sorry", found.proof)


@pytest.mark.parametrize(
    ("source", "cause"),
    [("no such.lean", "does not exist"), ([], "no rows"), (3, "not int"), ("a\ud800 b", "UTF-8")],
)
def test_a_bad_source_is_one_named_error(workbench, source, cause):
    with pytest.raises(UserError, match=cause):
        workbench.bench(source, "rfl")


def test_holes_needs_a_workspace(workbench, tmp_path):
    with pytest.raises(UserError, match="no LeanEval workspace"):
        workbench.holes(tmp_path)
