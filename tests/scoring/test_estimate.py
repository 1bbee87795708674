import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from harness.scoring.estimate import estimate, interval
from harness.scoring.report import GoalResult


def results(open_by_seed, size=40):
    return [
        GoalResult(
            id=f"g{n}",
            family="arith",
            hard=False,
            sig="",
            status="open" if n < left else "closed",
            message="",
            axioms=[],
            judge_would_count=False,
            ms=0,
            heartbeats=0,
            seed=seed,
            shape=f"shape{n}",
        )
        for seed, left in open_by_seed.items()
        for n in range(size)
    ]


@given(st.lists(st.integers(0, 40), min_size=1, max_size=30))
def test_the_interval_holds_the_mean_and_is_never_a_point(counts):
    low, high = interval(counts, 40)
    assert 0 <= low <= sum(counts) / len(counts) <= high <= 40
    assert low < high


def test_the_interval_is_students():
    # Ten sets with mean 10 and deviation 3.162 have a half-width of 2.262, the tabled t.
    assert interval([7, 13] * 5, 40) == pytest.approx((10 - 2.262, 10 + 2.262), abs=0.002)


@pytest.mark.parametrize("rate", [0.002, 0.05, 0.25])
@pytest.mark.parametrize("sets", [1, 5, 20])
def test_the_interval_covers_the_true_mean(rate, sets):
    dice = random.Random(1)
    draws = [[sum(dice.random() < rate for _ in range(40)) for _ in range(sets)] for _ in range(300)]
    covered = sum(low <= 40 * rate <= high for low, high in (interval(counts, 40) for counts in draws))
    assert covered >= 0.91 * 300


def test_the_worst_seed_and_shapes_are_named():
    found = estimate(results({4: 1, 5: 3, 6: 2}), {})
    assert (found.mean_unsolved, found.worst_seed, found.worst_unsolved) == (2, 5, 3)
    assert [(it.shape, it.open, it.total) for it in found.failing_shapes[:2]] == [
        ("shape0", 3, 3),
        ("shape1", 2, 3),
    ]


@pytest.mark.parametrize(("public", "warnings"), [(2, 1), (9, 0), (14, 0)])
def test_only_a_clear_lead_of_the_public_seed_is_reported(public, warnings):
    fresh = {seed: 9 + seed % 3 for seed in range(2, 12)}
    found = estimate(results({1: public, **fresh}), {"seed 1": results({1: public})})
    assert len(found.overfit) == warnings
