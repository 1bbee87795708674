"""The challenge's tools. The text and the JSON of an answer must each be enough."""

import json

import pytest

from tests.service.support import tactic, task_folder

pytestmark = pytest.mark.xdist_group("agent")
OMEGA = tactic("omega")
STUCK = tactic("first | omega | (simp; done) | (apply Nat.le_antisymm <;> omega)")


@pytest.fixture
def folder(tmp_path, cases):
    """As an agent makes it from what the challenge's hosted server returns."""
    made = task_folder(tmp_path / "task", OMEGA, cases / "judge" / "problems.json")
    (made / "task.json").unlink()
    return made


def on_both_sides(answer, text):
    return text in answer.text and json.dumps(text)[1:-1] in json.dumps(answer.json)


def test_open_goals_come_with_the_states_in_which_they_are_stuck(agent, problems):
    scored = agent.call("score", source=STUCK, problems=problems)
    assert on_both_sides(scored, "≤ twice n")
    assert "stuck" not in agent.call("score", source=STUCK, problems=problems, stuck=0).json["openGoals"][0]
    assert agent.call("score", source=STUCK, problems=problems, as_judge=True).json["asJudge"]["agrees"]
    profile = agent.call("profile", source=STUCK, problems=problems)
    assert (profile.json["solved"], [it["wins"] for it in profile.json["nodes"]]) == (4, [3, 1, 0])
    assert profile.json["openGoals"][0]["stuck"][0]["node"] == profile.json["nodes"][2]["id"]
    assert on_both_sides(profile, "≤ twice n")


def test_each_candidate_that_fails_has_one_reason_and_costs_only_itself(agent, problems):
    candidates = [
        "omgea",
        "omega -- linear",
        "sorry",
        "intros\nsimp",
        "rw [Nat.mul_com]",
        "assumption",
        OMEGA,
    ]
    tried = agent.call("try", tactics=candidates, problems=problems)
    rows = tried.json["tactics"]
    assert [(it["tactic"], it["solved"]) for it in rows] == list(
        zip(candidates, [0, 3, 0, 2, 0, 0, 3], strict=True)
    )
    assert [it["number"] for it in rows if it["error"]] == [1, 3]
    assert [it["number"] for it in rows if "reason" in it] == [5, 6]
    assert on_both_sides(tried, "Did you mean `Nat.mul_comm`?") and on_both_sides(
        tried, "`assumption` failed"
    )
    assert (tried.json["union"], rows[3]["only"], tried.json["unclosed"]) == (4, ["g2"], ["g5", "g6"])
    assert "No candidate closes g5, g6." in tried.text and "omega" in tried.text.splitlines()[1]


def test_candidates_are_tried_on_a_folders_open_goals_and_may_use_its_macros(agent, folder):
    (folder / "tactic.lean").write_text('macro "lists" : tactic => `(tactic| simp)\n' + OMEGA)
    assert agent.call("score", path=str(folder), stuck=0).json["goalSet"] == "public-problems.json"
    candidates = ["lists", "induction ‹Nat› <;> simp only [twice] <;> dmi_auto"]
    tried = agent.call("try", path=str(folder), only_open=True, tactics=candidates).json
    assert (tried["total"], [it["only"] for it in tried["tactics"]]) == (3, [["g2"], ["g5", "g6"]])


def test_the_run_log_is_whole_on_both_sides(agent, folder):
    (folder / "tactic.lean").write_text("".join(f"#check @[{n}\n" for n in range(3)) + tactic("sorry"))
    refused = agent.call("ready", path=str(folder))
    assert (refused.json["ready"], refused.text[:9]) == (False, "Not ready")
    assert all(line in refused.text for line in refused.json["runLog"].split("\n"))


@pytest.mark.slow
def test_a_folder_is_made_ready(agent, folder):
    ready = agent.call("ready", path=str(folder), seeds="2")
    assert (ready.json["ready"], ready.json["secondOpinion"]["by"]) == (True, "harness.js")
    assert all(line in ready.text for line in ready.json["runLog"].split("\n"))
    assert on_both_sides(ready, "`submit`")


def test_every_view_of_a_score_says_that_the_judge_would_count_fewer(agent, tmp_path):
    problems = tmp_path / "problems.json"
    problems.write_text(json.dumps([{"id": "no-lean-name", "sig": ": 1 < 2"}]))
    text = tactic("first | omega | rfl")
    calls = [(tool, {"source": text}) for tool in ("score", "explain", "profile")]
    calls += [
        ("compare", {"a": {"source": tactic("fail")}, "b": {"source": text}}),
        ("try", {"tactics": [text]}),
    ]
    for tool, arguments in calls:
        answer = agent.call(tool, problems=str(problems), **arguments)
        [alarm] = answer.json["alarms"]
        assert answer.text.startswith(alarm) and on_both_sides(answer, "[judge-differs]"), tool


def test_every_suggested_call_works_as_written_and_keeps_to_the_goals(agent, folder):
    long = f"-- {'long ' * 100}\n{STUCK}"
    hard = {"tier": "hard", "seeds": "3-4", "count": 2}
    answers = [
        agent.call("goals", seed=3, tier="hard", count=20),
        agent.call("try", tactics=["omega"], **hard),
        *(agent.call(tool, source=long, **hard) for tool in ("score", "explain", "profile")),
        agent.call("score", source=long, path=None, problems=str(folder), goals=["g5"]),
        agent.call("compare", a={"path": str(folder)}, b={"source": f"-- {'b' * 400}\n{tactic('rfl')}"}),
        agent.call("score", path=str(folder), families=["modular"]),
        agent.call("check", path=str(folder)),
    ]
    for answer in answers:
        assert answer.steps()
        for tool, arguments in answer.steps():
            followed = agent.call(tool, **arguments).json
            assert followed["goalSet"] == answer.json.get("goalSet", "public-problems.json")
            assert followed["total"] == 1 if "goals" in arguments else followed["total"] > 1


def test_with_every_goal_closed_the_next_steps_are_fresh_seeds_and_ready(agent, folder):
    (folder / "public-problems.json").write_text('[{"id": "g", "sig": ": 1 < 2"}]')
    fresh, ready = agent.call("score", path=str(folder)).steps()
    assert ready == ("ready", {"path": str(folder)})
    assert agent.call(fresh[0], **fresh[1], count=1, stuck=0).json["estimate"]["sets"] == 5


def test_a_large_answer_is_cut_and_says_how_to_get_more(agent, tmp_path):
    problems = tmp_path / "problems.json"
    hypotheses = " ".join(f"(hypothesis_{n} : f ⟨{n}, {n}⟩)" for n in range(30))
    preamble = f"def f (p : Nat × Nat) : Prop := p.1 = 0 /- {'∀' * 3000} -/"
    goals = [
        {"id": f"goal_{n}", "sig": f"{hypotheses} : f ⟨{n}, 77⟩", "preamble": preamble} for n in range(12)
    ]
    problems.write_text(json.dumps(goals))
    text = tactic("first " + " ".join(f"| (fail {json.dumps(str(n) * 150)})" for n in range(12)))
    calls = [(tool, {"source": text}) for tool in ("score", "explain", "profile")]
    calls += [
        ("goals", {}),
        ("try", {"tactics": [f"sorry -- {n} {'x' * 200}" for n in range(49)] + ["assumption"]}),
    ]
    for tool, arguments in calls:
        answer = agent.call(tool, problems=str(problems), **arguments)
        assert answer.json["total"] == 12
        again, longer = next(it for it in answer.steps() if "max_bytes" in it[1])
        assert again == tool and len(json.dumps(agent.call(again, **longer).json)) > 5000
    assert answer.json["tactics"][0]["number"] == 50


def test_findings_by_the_hundred_keep_to_the_size(agent):
    text = "".join(f'def a{n} := "sorry" -- {n}\naxiom b{n} : True\n' for n in range(200)) + OMEGA
    assert agent.call("check", source=text).json["omitted"]["findings"] > 100
    assert agent.error("score", source=text).endswith("explains each code.\n")
