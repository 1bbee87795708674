"""Generated sessions: no view shows a verdict for another text or goal without marking it stale."""

import json
import os
import random
import re
from contextlib import contextmanager

import pytest

from tests.e2e.proxy.raw_client import at, eventually

STATEMENTS = {
    "same": "(n : Nat) : n = n",
    "parity": "(n : Nat) (h : n % 4 = 1) : n % 2 = 1",
    "nil": "(xs : List Nat) : xs ++ [] = xs",
}
CLOSED_BY = {"rfl": {"same"}, "omega": {"same", "parity"}, "(simp; done)": {"same", "nil"}, "sorry": set()}
IDS = ["a", "b", "c"]
# The sets share their ids and differ in what each stands for, as two seeds do.
SETS = [["same", "parity", "nil"], ["parity", "nil", "nil"], ["nil", "same", "parity"]]
WEIGHTS = {
    "edit": 6,
    "save": 2,
    "score": 2,
    "part": 5,
    "why": 3,
    "cancel": 3,
    "reopen": 1,
    "rename": 1,
    "wait": 4,
}
SEEDS = range(int(os.environ.get("DMI_LEAN_SEQUENCES", "1")))
STEPS = 90


class Session:
    def __init__(self, start, folder, dice):
        self.start, self.folder, self.dice = start, folder, dice
        self.path, self.tactic, self.under_way = folder / "tactic.lean", "rfl", []
        self.sets = {}
        for name, statements in zip(["one.json", "two.json"], SETS, strict=False):
            self.write_set(folder / name, statements)
        self.path.write_text(self.text)
        self.launch()
        self.uri = self.client.open(self.path, self.text)

    @property
    def text(self):
        return f'macro "dmi_auto" : tactic => `(tactic| first | fail | {self.tactic})\n'

    def launch(self):
        # In a shared history, this file would pass for the one that another session has renamed.
        self.client = self.start("--companion", env={"DMI_LEAN_DATA": str(self.folder / "history")})
        options = {"status": True, "explainAfterScore": False, "goals": {"problems": "one.json"}}
        self.client.initialize(self.folder, {"textDocument": {"codeLens": {}}}, options)

    def write_set(self, path, statements):
        self.sets[str(path)] = dict(zip(IDS, statements, strict=True))
        goals = [{"id": id, "family": "f", "sig": STATEMENTS[it]} for id, it in self.sets[str(path)].items()]
        path.with_suffix(".new").write_text(json.dumps(goals))
        path.with_suffix(".new").replace(path)

    def views(self):
        """The last status, and the set and the verdicts that a client which follows the manual has drawn."""
        status, drawn, goals = None, "", {}
        for message in list(self.client.messages):
            params = message.json["params"] if message.method in ("dmi/status", "dmi/verdict") else {}
            if params.get("uri") != self.uri or params.get("provisional"):
                continue
            if message.method == "dmi/verdict":
                goals = (goals if params["set"] == drawn else {}) | {params["goal"]["id"]: params["goal"]}
                drawn = params["set"]
                continue
            status = params
            if verdicts := params.get("verdicts"):
                drawn, goals = verdicts["set"], {goal["id"]: goal for goal in verdicts["goals"]}
        return status, drawn, goals

    def closes(self, goal_set, id):
        return self.sets[goal_set][id] in CLOSED_BY[self.tactic]

    def wrong_verdicts(self):
        _, goal_set, goals = self.views()
        return [
            goal
            for id, goal in goals.items()
            if not goal.get("stale")
            and (goal["sig"], goal["status"] == "closed")
            != (STATEMENTS[self.sets[goal_set][id]], self.closes(goal_set, id))
        ]

    def check(self):
        client, uri = self.client, self.uri
        lenses = " | ".join(client.lenses(uri))
        assert self.wrong_verdicts() == []
        status = self.views()[0]
        hover = client.request("textDocument/hover", at(uri, 0, 9))
        report = client.command("dmi.report", uri=uri)
        totals = [lenses, f"{status['text']} {status.get('goalSet')}"]
        totals += [hover["contents"]["value"]] if hover else []
        totals += [report["markdown"]] if report else []
        for view in totals:
            total = re.search(r"(\d)/3 closed(?! \(forecast)", view)
            if total and "stale" not in view.lower():
                goal_set = str(self.folder / re.search(r"(one|two)\.json", view)[0])
                assert int(total[1]) == sum(self.closes(goal_set, id) for id in IDS), view
        assert lenses.count("stale") <= 1

    def wait(self):
        while self.under_way:
            error = self.client.reply(self.under_way.pop()).json.get("error")
            assert error is None or error["code"] == -32800, error
        self.client.lenses(self.uri)
        self.client.wait(lambda: self.views()[0]["state"] != "running")

    def edit(self):
        self.tactic = self.dice.choices(list(CLOSED_BY), [3, 3, 3, 1])[0]
        self.client.change(self.uri, self.text)

    def save(self):
        self.path.write_text(self.text)
        self.client.save(self.uri)

    def score(self):
        problems = self.dice.choice(["one.json", "one.json", "two.json"])
        self.under_way.append(self.client.start_command("dmi.score", uri=self.uri, problems=problems))

    def part(self):
        self.wait()
        id = self.dice.choice(IDS)
        if self.client.command("dmi.scorePart", uri=self.uri, goals=[id])["valid"]:
            self.wait()
            goal = self.views()[2][id]
            assert not goal["stale"]
            assert goal["status"] == "closed" or "Stuck in" in goal["why"]

    def why(self):
        self.wait()
        _, goal_set, goals = self.views()
        if goals:
            id = self.dice.choice(sorted(goals))
            answer = self.client.command("dmi.whyOpen", uri=self.uri, id=id, set=goal_set)["text"]
            assert answer.startswith("Stale") == (self.tactic == "sorry")
            if self.tactic != "sorry":
                assert STATEMENTS[self.sets[goal_set][id]] in answer
                assert ("It is closed" if self.closes(goal_set, id) else "Stuck in") in answer

    def cancel(self):
        self.score()
        if self.dice.random() < 0.5:
            heard = len(self.client.received("dmi/verdict"))
            self.client.wait(
                lambda: (
                    len(self.client.received("dmi/verdict")) > heard
                    or self.client.is_answered(self.under_way[-1])
                )
            )
        self.client.command("dmi.cancel", uri=self.uri)

    @contextmanager
    def closed_meanwhile(self):
        """The score is there again afterwards."""
        self.wait()
        before = self.views()[0].get("report", {}).get("fingerprint")
        self.client.close_document(self.uri)
        self.path.write_text(self.text)
        yield
        self.uri = self.client.open(self.path, self.text)
        self.client.lenses(self.uri)
        after = self.views()[0].get("report", {}).get("fingerprint")
        assert after == before

    def reopen(self):
        with self.closed_meanwhile():
            pass

    def rename(self):
        with self.closed_meanwhile():
            self.path = self.path.rename(self.folder / f"renamed{self.dice.randrange(10**6)}.lean")

    def reload(self):
        with self.closed_meanwhile():
            self.client.shut_down()
            self.launch()

    def change_on_disk(self):
        self.wait()
        goal_set = self.views()[1] or str(self.folder / "one.json")
        others = [it for it in SETS if it != list(self.sets[goal_set].values())]
        self.write_set(self.folder / goal_set, self.dice.choice(others))

        def is_noticed():
            lens, state = self.client.lenses(self.uri)[0], self.views()[0]["state"]
            return not self.wrong_verdicts() and not ("stale" in lens and state == "scored")

        eventually(is_noticed)


@pytest.mark.parametrize("seed", SEEDS)
def test_no_view_passes_off_an_old_verdict(start, tmp_path, seed):
    dice = random.Random(seed)
    steps = dice.choices(list(WEIGHTS), list(WEIGHTS.values()), k=STEPS)
    for rare in ["rename", "reload", "change_on_disk", "change_on_disk", "change_on_disk"]:
        steps.insert(dice.randrange(10, len(steps)), rare)
    session = Session(start, tmp_path, dice)
    for step in steps:
        print(step, session.tactic)
        getattr(session, step)()
        session.check()
