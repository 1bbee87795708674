"""Where plain Lean's driver takes a proof to begin."""

import pytest

from harness.attempts.outline import outline


@pytest.mark.parametrize(
    ("statement", "proof"),
    [
        ("∀ n, p n", "| 0 => a | n + 1 => b"),
        ("∀ n, p n", "| 0 | 1 => a | _ => b"),
        ("∀ n, p n\n ", "|0 => a\n  |n + 1 => b"),
        ("∀ n, |n| = n", "| 0 => a | n + 1 => b"),
        ("\n  |x| = f fun y => y", ":= by\n  cases x with\n  | zero => rfl"),
        ("f = do\n    let x ← g\n    return x", ":= rfl"),
        ("\n    open scoped Classical in p", ":= by\n  open Nat (succ) in simp"),
        ("match x with | 0 => p | _ => q", ":= a"),
    ],
)
def test_the_proof_follows_the_statement(statement, proof):
    [theorem] = outline(f"theorem t : {statement} {proof}\n")
    assert theorem.command[slice(*theorem.proof)] == proof
