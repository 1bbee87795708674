import hashlib
import re
from collections import Counter, defaultdict
from functools import cache
from itertools import combinations

import pytest

from harness.errors import UserError
from harness.goals import generator
from harness.goals.definitions import defined_names, generator_names, names_declared_in
from harness.goals.dice import Dice
from harness.goals.generator import (
    GENERATOR_VERSION,
    MAX_COUNT,
    MAX_SEED,
    TIERS,
    decks_of,
    draw_goals,
    generate,
)
from harness.goals.model import FAMILIES
from harness.goals.notation import rename
from harness.goals.preamble import Preamble, possible_names
from harness.goals.problems import encode_problems
from harness.goals.statement import draw_statement
from harness.profiles.challenge import SET_SIZE
from tests.goals.plain_lean import every_shape

PER_SET = {"challenge": (6, 5, 6, 7, 7, 9), "hard": (4, 4, 3, 4, 4, 21)}
# A released seed keeps its goals, so these never change.
DIGESTS = {
    (1, "challenge", 1, 40): "61bcd8dc4f5a990c",
    (1, "challenge", MAX_SEED, 400): "f0ec62e7856d50ff",
    (1, "hard", 1, 40): "bb989595771e12cb",
    (1, "hard", 0, 400): "5add73ea35e8b969",
}

each_tier = pytest.mark.parametrize("tier", TIERS)


@cache
def many_sets(tier):
    return [list(draw_goals(seed, SET_SIZE, tier)) for seed in range(1, 31)]


def shapes_of(tier):
    return [shape for deck in decks_of(tier) for shape in deck.shapes]


def up_to_names(statement):
    names = {name: f"v{place}" for place, (name, _) in enumerate(statement.variables)}
    return rename(statement.conclusion, names), *sorted(
        rename(type_, names) for _, type_ in statement.hypotheses
    )


@pytest.mark.parametrize(("version", "tier", "seed", "count"), DIGESTS)
def test_a_seed_gives_the_same_bytes_everywhere(version, tier, seed, count):
    digest = hashlib.sha256(encode_problems(generate(seed, count, tier))).hexdigest()[:16]
    assert (GENERATOR_VERSION, digest) == (version, DIGESTS[version, tier, seed, count])


@each_tier
@pytest.mark.parametrize("count", [1, 7, 20, 40, 41, 99, 400])
def test_any_count_keeps_the_proportions(tier, count):
    goals = generate(5, count, tier).goals
    families = Counter(goal.family for goal in goals)
    assert len({goal.id for goal in goals}) == len(goals) == count
    for family, per_set in zip(FAMILIES, PER_SET[tier], strict=True):
        assert abs(families[family] - per_set * count / SET_SIZE) <= (1 if count % SET_SIZE else 0)


@each_tier
def test_more_than_the_largest_set_has_no_repeat_and_no_clash(tier, monkeypatch):
    """Going past the limit shows that no family is close to running out of statements at it."""
    count = MAX_COUNT * 5 // 4
    monkeypatch.setattr(generator, "MAX_COUNT", count)
    goal_set = generate(7, count, tier)
    assert len({goal.sig for goal in goal_set.goals}) == count
    assert len(goal_set.preambles) <= 80
    declared = Counter(name for preamble in goal_set.preambles for name in names_declared_in([preamble]))
    assert max(declared.values()) == 1
    assert set(declared) <= generator_names()


def test_no_two_definitions_can_get_one_name():
    theories = {shape.theory for tier in TIERS for shape in shapes_of(tier) if shape.theory}
    words = [word for theory in theories for choices in theory.names.values() for word in choices.split()]
    assert len(words) == len(set(words))
    assert sum(len(possible_names(theory)) for theory in theories) == len(generator_names())


@each_tier
def test_each_family_has_eight_shapes_or_more_under_names_of_their_own(tier):
    names = [shape.name for shape in shapes_of(tier)]
    assert len(names) == len(set(names))
    assert all(len(deck.shapes) >= 8 for deck in decks_of(tier))
    assert tuple(dict.fromkeys(deck.family for deck in decks_of(tier))) == FAMILIES


@each_tier
def test_all_premises_are_hypotheses_that_the_witness_check_sees(tier):
    for goal, statement in every_shape(tier, seed=0):
        assert not re.search("[→∀]", statement.conclusion), goal.shape
        assert not any(re.search("[=≠<≤>≥∈∣]", type_) for _, type_ in statement.variables), goal.shape
        assert bool(statement.hypotheses) == bool(statement.witness), goal.shape


@each_tier
def test_four_seeds_share_little_even_with_the_variables_renamed(tier):
    sets = [{up_to_names(statement) for _, statement in drawn} for drawn in many_sets(tier)]
    assert {len(statements) for statements in sets} == {SET_SIZE}
    assert min(len(a | b | c | d) for a, b, c, d in combinations(sets, 4)) >= 140


@each_tier
@pytest.mark.parametrize("family", FAMILIES)
def test_each_family_varies_binders_names_and_constants(tier, family):
    drawn = [one for goals in many_sets(tier) for one in goals if one.goal.family == family]
    sigs = [goal.sig for goal, _ in drawn]
    for style in (r"^\(\S+ \S+ :", r"^\(\S+ : [^)]*\) \([^h]\S* :", r"^\{[^α]", r": ∀"):
        assert any(re.search(style, sig) for sig in sigs), style
    assert len({statement.variables[0].name for _, statement in drawn}) >= 8
    assert len({number for sig in sigs for number in re.findall(r"\b\d+\b", sig)}) >= 8


def test_operands_and_sides_vary():
    shape = next(shape for shape in shapes_of("challenge") if shape.name == "regroup-product")
    dice = Dice(0)
    drawn = [draw_statement(shape, Preamble(None, "", dice), dice) for _ in range(100)]
    forms = {re.sub(r"\d+", "N", re.sub("[a-z]", "a", statement.conclusion)) for statement in drawn}
    assert {"N * (N * a) = N * a", "N * (N * a) = a * N", "N * a = N * (N * a)"} <= forms


def test_recursive_goals_vary_their_definitions():
    theory_of = {shape.name: shape.theory for shape in shapes_of("challenge")}
    preambles = defaultdict(set)
    for goal, _ in (one for drawn in many_sets("challenge") for one in drawn):
        assert bool(goal.preamble) == (goal.family == "recursive")
        if goal.preamble:
            preambles[theory_of[goal.shape]].add(goal.preamble)
    assert len(preambles) >= 12
    assert all(len(names_declared_in(texts)) >= 3 for texts in preambles.values())
    counting = "\n".join(preambles[theory_of["shift-length"]])
    assert ": Nat → List Nat → List Nat" in counting
    assert ": List Nat → Nat → List Nat" in counting


def test_every_hard_set_has_every_kind():
    kinds = (
        "accumulator-",
        "tree-",
        ("numeral-", "expression-", "binary-", "sequence-"),
        "closed-",
        "two-step-",
        "sort-",
        "int-",
        "lemma-",
    )
    for drawn in many_sets("hard"):
        shapes = [goal.shape for goal, _ in drawn if goal.family == "recursive"]
        assert all(sum(shape.startswith(kind) for shape in shapes) >= 2 for kind in kinds)


@each_tier
def test_a_goal_brings_the_definitions_that_it_names(tier):
    goal_set = generate(3, 200, tier)
    for goal in goal_set.goals:
        named = set(re.findall(r"\w+", goal.sig)) & defined_names(goal_set)
        assert named <= names_declared_in([goal.preamble])
        assert bool(named) == bool(goal.preamble)


@pytest.mark.parametrize(
    ("arguments", "named"),
    [
        ((-1,), "seed"),
        ((MAX_SEED + 1,), "seed"),
        (("1",), "seed"),
        ((True,), "seed"),
        ((1, 0), "count"),
        ((1, MAX_COUNT + 1), str(MAX_COUNT)),
        ((1, 40, "easy"), "challenge or hard"),
    ],
)
def test_bad_arguments_are_named(arguments, named):
    with pytest.raises(UserError, match=named):
        generate(*arguments)
