"""An edit keeps all that the rest of the code relies on, and Lean has compiled it."""

import asyncio

import pytest

from harness.attempts.additions import Additions, Helpers
from harness.attempts.confirming import Change, Confirmer, Module
from harness.attempts.edits import confirm, edited, edits_for
from harness.attempts.outline import outline
from harness.attempts.proofs import with_tactic
from harness.attempts.setup import Setup
from harness.attempts.sifting import sift
from harness.errors import UserError
from harness.text.lines import Replacement
from tests.attempts.trying import built, try_tactics, write_project


def taken(path, *proposals):
    """Write the proposals that are accepted together, and give the reasons for the others."""
    confirmed = asyncio.run(confirm(proposals, jointly=True))
    saved = path.read_bytes().decode()
    if confirmed.accepted:
        path.write_bytes(edited(saved, edits_for(confirmed.accepted, saved)).encode())
    return list(confirmed.refused.values())


@pytest.mark.parametrize(
    ("old", "tactic", "new"),
    [
        ("theorem a : p := h", "simp", "theorem a : p := by simp"),
        ("theorem a : p := by\n  rw [x]\n  rfl", "simp", "theorem a : p := by\n  simp"),
        ("theorem a : p := h -- why", "intro\nsimp", "theorem a : p := by\n  intro\n  simp -- why"),
        ("theorem a : p := by\n  -- why\n  rfl", "simp", "theorem a : p := by\n  -- why\n  simp"),
        ("theorem a : ∀ n, p n\n  | 0 => x\n  | _ => y", "simp", "theorem a : ∀ n, p n := by\n  simp"),
        ("theorem a : p ∧ q where\n  left := x", "simp", "theorem a : p ∧ q := by\n  simp"),
        (
            "theorem a : p := b\ntermination_by n\nwhere b := x",
            "simp",
            "theorem a : p := by\n  simp\nwhere b := x",
        ),
        ("theorem a : let x := 1; x = 1 := rfl", "simp", "theorem a : let x := 1; x = 1 := by simp"),
        ("theorem a (x := 1) :\n    |x| = x := h", "simp", "theorem a (x := 1) :\n    |x| = x := by simp"),
    ],
)
def test_layout(old, tactic, new):
    [theorem] = outline(old)
    assert with_tactic(theorem, tactic).command + old[len(theorem.command) :] == new


def test_helpers_line_ends_and_rfl_are_kept(lean, cases, write):
    text = (cases / "attempts/edits/Where.lean").read_text("utf-8")
    text += "theorem byRfl (n : Nat) : n + 0 = n := rfl\ntheorem broken : 1 = 2 := rfl\n"
    file = write("\ufeff" + text.replace("\n", "\r\n"))
    trial = try_tactics(file, ["omega"])
    [refusal] = taken(file, trial.proposal("helped"), trial.proposal("byRfl"))
    assert "`rfl`" in refusal
    assert file.read_bytes().decode() == "\ufeff" + text.replace(":= aux a", ":= by omega").replace(
        "\n", "\r\n"
    )


def test_a_macro_is_copied_into_one_file_of_a_project(lean, tmp_path):
    def mine(body):
        return Additions((Helpers("mine.lean", f'macro "mine" : tactic => `(tactic| {body})'),))

    modules = {
        it: f"theorem {it.lower()} : 1 < 2 := sorry\ntheorem {it.lower()}2 : 2 < 3 := sorry\n" for it in "AB"
    }
    root = built(write_project(tmp_path, **modules, C="import P.A\nimport P.B\ntheorem c : 3 < 4 := sorry\n"))
    a, b, c = (root / f"P/{it}.lean" for it in "ABC")
    assert taken(a, try_tactics(a, ["mine"], additions=mine("omega")).proposal("a")) == []
    [refusal] = taken(b, try_tactics(b, ["mine"], additions=mine("omega")).proposal("b"))
    assert "A.lean has the project's one copy" in refusal

    assert try_tactics(a, ["mine"], additions=mine("skip")).statuses == {"a": ["open"], "a2": ["open"]}
    assert taken(a, try_tactics(a, ["mine"], additions=mine("decide")).proposal("a2")) == []
    assert (a.read_text("utf-8").count("macro"), "omega" in a.read_text("utf-8")) == (1, False)
    built(root)
    assert try_tactics(c, ["mine"], additions=mine("decide")).statuses == {"c": ["closed"]}
    with pytest.raises(UserError, match="older copy"):
        try_tactics(c, ["mine"], additions=mine("omega"))


@pytest.mark.parametrize(("jointly", "failing"), [(True, {3, 6}), (False, {3})])
async def test_sifting_finds_those_that_fail(jointly, failing):
    async def objections(items):
        return {None: "no"} if 3 in items or {1, 6} <= {*items} else {}

    assert set(await sift(range(8), objections, jointly=jointly)) == failing


def test_a_new_error_is_seen_below_a_hundred_old_ones(lean):
    text = "example : False := by fail\n" * 105 + "def k := 1\nexample : k = 1 := rfl\n"
    at = text.index("1\nexample")
    change = Change(Module("A.lean", text, Setup(lean)), (Replacement(at, at + 1, "2"),), (at, at + 1))
    [why] = asyncio.run(Confirmer(4096).refused([change], jointly=True)).values()
    assert "line 107" in why
