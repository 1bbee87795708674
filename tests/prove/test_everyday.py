"""One goal for each kind of guess that everyday programs need."""

import pytest

from tests.bench.search import problems
from tests.prove.search_driver import complaints, searcher, written

GOALS = {it["id"]: it for it in problems("everyday")}


@pytest.fixture(scope="module")
def search(lean):
    with searcher(lean) as found:
        yield found


@pytest.mark.xdist_group("everyday")
@pytest.mark.parametrize(
    ("name", "sign"),
    [
        ("tips_le", "Nat.pow_le_pow_right"),
        ("length_deal", "theorem length_snd_and_length_fst"),
        ("length_between", "= 2 * xs.length - 1"),
        ("length_toSet", "length ≤ xs.length + 1"),
        ("reach_back", "Reach (flip edge)"),
        ("ascending_filter", "List.Pairwise (fun a b => a ≤ b)"),
    ],
)
def test_it_is_proved_in_plain_lean(lean, search, name, sign):
    preamble, declaration = GOALS[name]["preamble"], f"theorem {name} {GOALS[name]['sig']} := by\n  sorry"
    result = search([preamble], declaration, milliseconds=120_000)
    assert result["proof"], result
    assert sign in written(declaration, result)
    assert complaints(lean, f"{preamble}\n{written(declaration, result)}") == []
