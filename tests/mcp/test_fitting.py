"""Any result can be made to fit, and says what it lost."""

import msgspec
from hypothesis import given, settings
from hypothesis import strategies as st

from harness.mcp.any_code import hand_over
from harness.mcp.arguments import Arguments
from harness.mcp.fitting import fitted, size
from harness.prove.report import FileEdits
from harness.text.lines import Edit, Span


class Item(msgspec.Struct):
    message: str
    proof: str
    names: list[str]


class Result(msgspec.Struct):
    total: int
    items: list[Item]
    names: list[str]


def repeated(values, most):
    return st.builds(lambda value, count: value * count, values, st.integers(0, most))


texts = repeated(st.sampled_from(["a", "⊢", '"', "𝔸"]), 3000)
names = repeated(st.just(["name"]), 300)
items = repeated(st.lists(st.builds(Item, texts, texts, names), max_size=3), 10)


@settings(max_examples=60)
@given(items, names)
def test_a_result_fits_with_its_proofs_whole_and_its_losses_counted(items, names):
    value, is_whole = fitted([Result(7, items, names)], 4000, 3800)
    assert size(value) <= (4000 if is_whole else 3800)
    kept, omitted = msgspec.convert(value, Result), value.get("omitted", {})
    assert is_whole == (kept == Result(7, items, names))
    assert [it.proof for it in kept.items] == [it.proof for it in items[: len(kept.items)]]
    assert len(kept.items) + omitted.get("items", 0) == len(items)
    assert len(kept.names) + omitted.get("names", 0) == len(names)


def test_edits_come_all_together_at_the_size_that_is_suggested():
    files = [FileEdits("A.lean", [Edit(Span(n, 1, n, 6), "by\n  omega") for n in range(1, 500)])]
    short = hand_over(files, "prove", Arguments())
    assert (short.fits, short.lines) == (False, [])
    longer = hand_over(files, "prove", Arguments(**short.steps[0].arguments))
    assert (longer.fits, len(longer.lines)) == (True, 500)
