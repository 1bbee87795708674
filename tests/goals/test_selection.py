import msgspec
import pytest

from harness.errors import UserError
from harness.goals.generator import GENERATOR_VERSION, generate
from harness.goals.problems import encode_problems
from harness.goals.selection import Selection, parse_seeds


def test_the_default_is_seed_one_of_the_challenge_tier():
    assert list(Selection().goal_sets()) == [generate(1, 40, "challenge")]


def test_a_range_gives_its_sets_one_at_a_time():
    sets = Selection(seeds=(0, 999), count=3, tier="hard").goal_sets()
    assert [next(sets), next(sets)] == [generate(0, 3, "hard"), generate(1, 3, "hard")]


@pytest.mark.parametrize(
    ("selection", "label"),
    [
        (Selection(), "seed 1"),
        (Selection(seed=0, count=400), "seed 0, 400 goals"),
        (Selection(seeds=(1, 20), tier="hard"), "seeds 1-20, hard tier"),
        (Selection(problems="downloads/public-problems.json"), "public-problems.json"),
    ],
)
def test_labels(selection, label):
    assert selection.label == label


@pytest.mark.parametrize(
    ("options", "named"),
    [
        ({"problems": "p.json", "seed": 0}, "seed"),
        ({"problems": "p.json", "count": 4, "tier": "hard"}, "count and tier"),
        ({"problems": ""}, "empty"),
        ({"seed": 1, "seeds": (1, 2)}, "not both"),
        ({"seed": -1}, "from 0"),
        ({"seeds": (5, 2)}, "backwards"),
        ({"seeds": (0, 1000)}, "at most 1000"),
        ({"seeds": (1, 100), "count": 4000}, "at most 100000"),
        ({"count": 0}, "count"),
        ({"tier": ""}, "tier"),
    ],
)
def test_bad_options_are_refused_however_they_arrive(options, named):
    with pytest.raises(UserError, match=named):
        Selection(**options)
    with pytest.raises(UserError, match=named):
        msgspec.convert(options, Selection)


@pytest.mark.parametrize(
    ("text", "seeds"),
    [("1-20", (1, 20)), (" 1 - 20 ", (1, 20)), ("1–20", (1, 20)), ("3..4", (3, 4)), ("7", (7, 7))],
)
def test_seeds_as_people_type_them(text, seeds):
    assert parse_seeds(text) == seeds


@pytest.mark.parametrize("text", ["", "-3", "1-", "1,2", "a-b", "20-1", "1-2-3", "1-" + "9" * 5000])
def test_unreadable_seeds(text):
    with pytest.raises(UserError):
        parse_seeds(text)


def test_the_key_follows_the_goals_and_not_how_they_were_asked_for():
    same = [Selection(), Selection(seed=1, count=40, tier="challenge"), Selection(seeds=(1, 1))]
    others = [Selection(seed=2), Selection(count=41), Selection(tier="hard"), Selection(seeds=(1, 2))]
    assert len({selection.key() for selection in same}) == 1
    assert len({selection.key() for selection in same + others}) == 5
    assert Selection().key().startswith(f"v{GENERATOR_VERSION}-")


def test_the_key_of_a_file_follows_its_goals(tmp_path):
    def key(name, content):
        (tmp_path / name).write_bytes(content)
        return Selection(problems=str(tmp_path / name)).key()

    content = encode_problems(generate(1))
    assert key("a.json", content) == key("b.json", content.replace(b"\n", b"\r\n"))
    assert key("a.json", content) != key("a.json", encode_problems(generate(2)))


@pytest.mark.parametrize("seeds", [range(1, 4), [3, 1, 2], {1, 2, 3}, (1, 2, 3), "1-3"], ids=str)
def test_seeds_are_given_in_any_ordinary_way(seeds):
    assert Selection(seeds=seeds) == Selection(seeds=(1, 3))


def test_a_list_of_seeds_may_have_gaps():
    selection = Selection(seeds=[9, 2], count=1)
    assert ([it.seed for it in selection.goal_sets()], selection.label) == ([2, 9], "seeds 2, 9, 1 goal")
    assert selection.key() != Selection(seeds=(2, 9), count=1).key()
    assert msgspec.json.decode(msgspec.json.encode(selection), type=Selection) == selection


@pytest.mark.parametrize(
    "given",
    [{"seeds": it} for it in (5, [], ["1"], [-1, 4, 7], range(10**12), b"12")]
    + [{"seed": "1"}, {"seed": True}, {"count": 2.5}, {"tier": []}, {"problems": 3}],
    ids=str,
)
def test_a_bad_python_argument_is_a_user_error(given):
    with pytest.raises(UserError):
        Selection(**given)
