"""One goal for each kind of guess and step that people's programs need."""

import pytest

from tests.bench.search import problems
from tests.prove.search_driver import complaints, searcher, written

SETS = ("everyday", "textbook", "generic", "notation", "exercises")
GOALS = {it["id"]: it for name in SETS for it in problems(name)}
SIGNS = {
    "tips_le": "Nat.pow_le_pow_right",
    "reach_back": "Reach (flip edge)",
    "value_of_value?": "Option.bind_eq_some_iff",
    "nullable_of_fits": "generalize",
    "mirrored_append_reverse": "simpa using Mirrored.around",
    "fact_dvd": "induction h",
    "euclid_dvd": "Nat.dvd_mod_iff",
    "peasant_eq": "Nat.div_add_mod",
    "multiple_above": "3 * (n + 1)",
    "length_labels": "motive_2",
    "count_map": "List.map_congr_left",
    "mem_quick": "List.unattach_filter",
    "point_add_neg": "theorem neg_def",
    "remainder_lt": "exact Nat.mod_lt",
    "cell_lt": "Nat.mul_le_mul_right",
    "odd_add": "(m + n) / 2",
    "square_mod": "n % 4 = 3",
    "length_deal": "theorem length_snd_and_length_fst",
    "length_between": "= 2 * xs.length - 1",
    "length_toSet": "length ≤ xs.length + 1",
    "ascending_filter": "List.Pairwise (fun a b => a ≤ b)",
    "value_of_checked": "Except.bind",
    "numbered_counts": "StateT.bind",
    "countZeros_eq": "apply_ite",
    "squaring_eq": "← Nat.pow_add",
    "fibFrom_eq": "= fibFrom n m k + ",
    "ordered_put": "(p : Nat → β → Prop)",
    "root_le": "acc * acc ≤ n",
    "choose_self": "n < m",
    "foldl_join": "Joinable.join_assoc",
    "peano_add_comm": "p + p₂ = p.add p₂",
    "length_ofList": "acc.items.length + xs.length",
    "total_eq": "obtain ⟨xs⟩",
    "swapHalves_twice": "decide +revert",
    "sum_range": "List.range_succ",
}
QUICK = ("nullable_of_fits", "length_labels", "point_add_neg", "remainder_lt")


@pytest.fixture(scope="module")
def search(lean):
    with searcher(lean) as found:
        yield found


@pytest.mark.xdist_group("programs")
@pytest.mark.parametrize(
    "name", [pytest.param(it, marks=[] if it in QUICK else pytest.mark.slow) for it in SIGNS]
)
def test_it_is_proved_in_plain_lean(lean, search, name):
    preamble, declaration = GOALS[name]["preamble"], f"theorem {name} {GOALS[name]['sig']} := by\n  sorry"
    result = search([preamble], declaration, milliseconds=120_000)
    assert result["proof"], result
    assert SIGNS[name] in written(declaration, result)
    assert complaints(lean, f"{preamble}\n{written(declaration, result)}") == []


@pytest.mark.xdist_group("programs")
def test_a_notation_gets_no_second_lemma(search):
    known = "theorem plus (p q : Point) : p + q = { x := p.x + q.x, y := p.y + q.y } := by rfl"
    goal = GOALS["point_add_neg"]
    result = search([goal["preamble"], known], f"theorem goal {goal['sig']} := by\n  sorry")
    assert [it.split()[1] for it in result["lemmas"]] == ["neg_def", "zero_def"]


@pytest.mark.xdist_group("programs")
@pytest.mark.slow
def test_a_false_lemma_is_no_hint(search):
    goal = GOALS["onto_comp"]
    result = search([goal["preamble"]], f"theorem goal {goal['sig']} := by\n  sorry")
    assert (result["proof"], result["hints"]) == (None, [])
