import contextlib
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from harness.errors import UserError
from harness.goals.generator import GENERATOR_VERSION, TIERS, generate
from harness.goals.problems import MAX_GOALS, encode_problems, read_problems
from harness.text.files import MAX_BYTES

GOAL = {"id": "g1", "sig": "(n : Nat) : n ≤ n + 1"}


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("problems") / "public-problems.json"

    def read(content):
        path.write_bytes(content if isinstance(content, bytes) else json.dumps(content).encode())
        return read_problems(path)

    return read


@pytest.mark.parametrize("tier", TIERS)
def test_a_written_set_reads_back_without_its_proofs(read, tier):
    goal_set = generate(4, tier=tier)
    content = encode_problems(goal_set)
    document = json.loads(content)
    assert (document["seed"], document["tier"], document["generatorVersion"]) == (4, tier, GENERATOR_VERSION)
    assert {key for goal in document["problems"] for key in goal} == {
        "id",
        "family",
        "shape",
        "hard",
        "sig",
        "preamble",
    }
    assert read(content) == replace(
        goal_set, goals=tuple(replace(g, reference_proof=None) for g in goal_set.goals)
    )


def test_a_file_from_elsewhere_is_not_passed_off_as_generated(read):
    goal_set = read({"seed": 1, "tier": "hard", "problems": [GOAL]})
    assert json.loads(encode_problems(goal_set)) == {"seed": 1, "problems": [GOAL | {"hard": False}]}


@pytest.mark.parametrize(
    "document",
    [
        {"problems": [GOAL]},
        {"seed": "public", "tier": [], "note": float("nan"), "problems": [GOAL]},
        [GOAL | {"preamble": None, "hard": None, "family": None, "shape": None}],
        [GOAL | {"preamble": "", "hard": 0, "family": " "}],
        [GOAL | {"hard": "false", "shape": {"depth": 2}, "proof": "omega"}],
    ],
)
def test_forms_that_mean_the_same(read, document):
    assert read(document) == read([GOAL])


def test_pasted_spaces_are_cleaned_and_the_text_that_the_judge_gets_is_kept(read):
    pasted = GOAL["sig"].replace(" ", "\N{NO-BREAK SPACE}")
    (goal,) = read([GOAL | {"sig": pasted}]).goals
    assert (goal.sig, goal.as_written) == (GOAL["sig"], (pasted, ""))
    twice = [GOAL | {"preamble": "def a := 1\r\n"}, GOAL | {"id": "g2", "preamble": "def a := 1\n"}]
    assert [goal.as_written for goal in read(twice).goals] == [None, (GOAL["sig"], "def a := 1\n")]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_files_as_windows_saves_them(read, encoding):
    text = json.dumps([GOAL | {"preamble": "def a := 1\r\ndef b := 2"}], indent=1, ensure_ascii=False)
    saved = text.replace("\n", "\r\n").encode(encoding)
    assert read(saved) == read([GOAL | {"preamble": "def a := 1\ndef b := 2"}])


@pytest.mark.parametrize("count", [1, 3])
def test_one_goal_a_line(read, count):
    goals = [GOAL | {"id": number} for number in range(count)]
    assert read("".join(f"{json.dumps(goal)}\r\n" for goal in goals).encode("utf-8-sig")) == read(goals)


@pytest.mark.parametrize(
    "goal",
    [
        {"sig": '(n : Nat := by exact 1) : let a := n; have b := ":= by"; a = n -- := by'},
        {"sig": ": 1 = Id.run do let mut a := 0; a := 1; pure a"},
        {"sig": "lemma : lemma = 1", "preamble": "-- import Mathlib\ndef important := 1"},
        {"sig": ": 1 := 1", "preamble": 'infix:50 " := " => Eq'},
    ],
)
def test_a_statement_that_only_looks_like_a_whole_theorem(read, goal):
    assert read([GOAL | goal]).goals[0].sig == goal["sig"]


def test_a_caller_can_allow_imports(tmp_path):
    (tmp_path / "a.json").write_text(json.dumps([GOAL | {"preamble": "import Std"}]))
    assert read_problems(tmp_path / "a.json", allow_imports=True).preambles == ("import Std",)


def test_a_space_in_a_literal_is_the_statements_own(read):
    sig = ': "\N{NO-BREAK SPACE}" ≠ " "'
    assert read([GOAL | {"sig": sig}]).goals[0].sig == sig


def test_ids_and_families_are_kept_as_given(read):
    ids = [0, 2.5, "p-01", "two words", "«é»", "theorem"]
    goals = read([GOAL | {"id": id_, "family": "Number theory"} for id_ in ids]).goals
    assert [goal.id for goal in goals] == [str(id_) for id_ in ids]
    assert {(goal.family, goal.family_inferred) for goal in goals} == {("Number theory", False)}


def test_only_a_missing_family_is_inferred(read):
    goals = read([GOAL, GOAL | {"id": "g2", "family": "arith"}]).goals
    assert [(goal.family, goal.family_inferred) for goal in goals] == [("bounds", True), ("arith", False)]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ([GOAL, GOAL | {"id": "g2"}, GOAL], "duplicate id 'g1': goals 1 and 3"),
        ([GOAL | {"id": 1}, GOAL | {"id": "1"}], "duplicate id '1'"),
        ([GOAL, {"id": "g2"}], "goal 'g2' .* has no \"sig\""),
        ([GOAL | {"sig": " "}], "goal 'g1' .* has no \"sig\""),
        ([GOAL, {"sig": ": True"}], 'goal 2 has no "id"'),
        ([GOAL | {"sig": 3}], "\"sig\" of goal 'g1' .* must be text"),
        ([GOAL | {"id": True}], '"id" .* must be text or a number'),
        ([GOAL | {"hard": "very"}], "\"hard\" of goal 'g1' .* true or false"),
        ([GOAL | {"preamble": ["def a := 1"]}], "\"preamble\" of goal 'g1'"),
        ([GOAL | {"sig": ": \ud800"}], "\"sig\" of goal 'g1' .* surrogate"),
        ([GOAL | {"sig": ": 1 = 1 := by\n"}], "goal 'g1' .* Drop the final `:= by`"),
        ([GOAL | {"sig": ": let a := 1; a = 1 := rfl"}], "Drop the final `:= rfl`"),
        ([GOAL | {"sig": ": (by exact 1) = Id.run do 1 := by\n  sorry"}], "Drop the final `:= by sorry`"),
        ([GOAL | {"sig": "@[simp] lemma a : 1 = 1"}], r"Drop the leading `@\[simp\] lemma a`"),
        ([GOAL | {"sig": "theorem a : 1 = 1 := sorry"}], "leading `theorem a` and the final `:= sorry`"),
        ([GOAL | {"preamble": "-- a\nimport Mathlib"}], "goal 'g1' has an `import`.* `dmi-lean bench`"),
        (b'{"name": "a", "header": "", "formal_statement": "theorem a : True"}\n' * 2, "`dmi-lean bench`"),
        (b'{"id": "a", "sig": ": True"}\n\n{"id": "b",}', "line 3"),
        (b'{"problems": []} {}', "Extra data"),
        ([GOAL, "g2"], "goal 2 must be an object"),
        ([], "empty"),
        ({"problems": []}, "empty"),
        (b" \n", "empty"),
        ({"goals": [GOAL]}, "expected a list of goals"),
        (None, "expected a list of goals"),
        (b'[\n{"id": "g1",}]', "line 2"),
        (b"```json\n[]\n```", "found '```json'"),
        (b'[{"id": "caf\xe9"}]', "UTF-8"),
        pytest.param(b"[" * 200_000, "nested too deeply", id="deep"),
        pytest.param([{}] * (MAX_GOALS + 1), f"at most {MAX_GOALS}", id="many"),
    ],
)
def test_a_fault_is_named_with_its_file_and_goal(read, content, cause):
    with pytest.raises(UserError, match=f"public-problems.json: .*{cause}"):
        read(content)


def test_a_huge_file_is_refused_unread(tmp_path):
    with (tmp_path / "huge.json").open("wb") as file:
        file.truncate(MAX_BYTES + 1)
    with pytest.raises(UserError, match="over 16 MB"):
        read_problems(tmp_path / "huge.json")


@pytest.mark.parametrize("name", ["absent.json", ".", "nul\0.json"])
def test_a_path_that_cannot_be_read(tmp_path, name):
    with pytest.raises(UserError, match=r"does not exist|is a folder|cannot be read"):
        read_problems(tmp_path / name)


def test_an_id_cannot_write_to_the_terminal_or_fill_it(read):
    with pytest.raises(UserError) as refusal:
        read([{"id": "\x1b[2J" + "x" * 9000}])
    assert str(refusal.value).isprintable()
    assert len(str(refusal.value)) < 500


LEAN_LIKE = st.lists(
    st.sampled_from([*'()[]{}:,="«»|.\n\xa0', "/-", "def ", "end", "inductive ", "a", "++", ".length"])
).map("".join)
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(), st.lists, max_leaves=3
)
ENTRIES = st.fixed_dictionaries(
    {"id": st.integers() | VALUES, "sig": LEAN_LIKE},
    optional={"preamble": LEAN_LIKE, "hard": VALUES, "family": VALUES, "shape": VALUES},
)


@settings(max_examples=50)
@given(st.lists(ENTRIES, max_size=2) | st.binary())
def test_any_content_gives_goals_that_can_be_written_again_or_a_message(read, content):
    with contextlib.suppress(UserError):
        goals = read(content).goals
        assert all(goal.id and goal.sig and goal.family for goal in goals)
        assert len(json.loads(encode_problems(read(content)))["problems"]) == len(goals)
