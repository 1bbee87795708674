"""From the scores of several sets to what to expect of the hidden one."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from statistics import fmean, stdev

from harness.goals.selection import DEFAULT_SEED
from harness.scoring.report import Estimate, FailingShape, GoalResult

_Z = 1.959964
_T_FOR_FEW = {1: 12.706, 2: 4.303, 3: 3.182, 4: 2.776}
_FAILING_SHAPES = 5
# The published sets differ from ours by about a goal for an honest tactic.
_LEAST_CLEAR_LEAD = 2.0


def estimate(results: Sequence[GoalResult], known: Mapping[str, Sequence[GoalResult]]) -> Estimate:
    """`known` holds the results on the sets that the contestant may have tuned on, by their names."""
    unsolved: dict[int, int] = {}
    for result in results:
        assert result.seed is not None
        unsolved[result.seed] = unsolved.get(result.seed, 0) + (result.status != "closed")
    size = len(results) // len(unsolved)
    counts = list(unsolved.values())
    low, high = interval(counts, size)
    worst = max(unsolved, key=lambda seed: unsolved[seed])
    fresh = [count for seed, count in unsolved.items() if seed != DEFAULT_SEED]
    return Estimate(
        mean_unsolved=round(fmean(counts), 4),
        low=round(low, 4),
        high=round(high, 4),
        worst_seed=worst,
        worst_unsolved=unsolved[worst],
        sets=len(counts),
        failing_shapes=_failing_shapes(results),
        overfit=[note for name, its in known.items() if (note := _overfit(name, its, fresh, size))],
    )


def interval(counts: Sequence[int], size: int) -> tuple[float, float]:
    """95% for the mean: Student's over the sets, or Wilson's over the goals of a single one."""
    sets, mean = len(counts), fmean(counts)
    if sets == 1:
        centre = (mean + _Z**2 / 2) / (size + _Z**2) * size
        half = _Z * math.sqrt(mean * (size - mean) / size + _Z**2 / 4) / (size + _Z**2) * size
    else:
        # When n sets agree, up to 3 in n others may still differ: the rule of three.
        centre, half = mean, max(_t(sets - 1) * stdev(counts) / math.sqrt(sets), 3 / sets)
    return max(0.0, min(mean, centre - half)), min(float(size), max(mean, centre + half))


def _t(freedom: int) -> float:
    """The 97.5% point of Student's t, by Fisher's expansion where that is good to two decimals."""
    terms = (_Z, (_Z**3 + _Z) / 4, (5 * _Z**5 + 16 * _Z**3 + 3 * _Z) / 96, 2.555)
    return _T_FOR_FEW.get(freedom) or sum(term / freedom**power for power, term in enumerate(terms))


def _overfit(name: str, results: Sequence[GoalResult], fresh: Sequence[int], size: int) -> str | None:
    """A warning if a known set lies below the range in which 95% of fresh sets would."""
    if len(fresh) < 2:
        return None
    left = sum(result.status != "closed" for result in results)
    spread = _t(len(fresh) - 1) * stdev(fresh) * math.sqrt(1 + 1 / len(fresh))
    if fmean(fresh) - left * size / len(results) < max(spread, _LEAST_CLEAR_LEAD):
        return None
    return (
        f"The tactic does clearly better on {name} ({left} of {len(results)} open) than on fresh seeds "
        f"({fmean(fresh):.1f} of {size}). It may be tuned to that set; expect the fresh figure."
    )


def _failing_shapes(results: Sequence[GoalResult]) -> list[FailingShape]:
    seen = Counter(result.shape for result in results)
    failed = Counter(result.shape for result in results if result.shape and result.status != "closed")
    return [FailingShape(shape, count, seen[shape]) for shape, count in failed.most_common(_FAILING_SHAPES)]
