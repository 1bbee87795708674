"""What a profile costs, and how soon and how true previews are: `python -m tests.bench.insight`."""

import argparse
import os
import statistics
import tempfile
import time
from pathlib import Path

from harness.goals.selection import Selection
from harness.profiles.challenge import TACTIC
from harness.rules.alternatives import arms_of
from harness.rules.source import Source
from harness.tactics import SHIPPED, shipped_tactic
from harness.toolchain import find_lean
from tests.bench.speed import command_seconds, row
from tests.e2e.proxy.raw_client import RawClient
from tests.oracle import reference

PROFILE_TARGET = 3
PREVIEW_TARGET = 0.1


def stage_offsets(text):
    """Where each alternative of the tactic's `first` starts and ends, without a closing `fail`."""
    source = Source(text)
    definition = source.index_at(text.rindex(f'"{TACTIC}"'))
    arms = arms_of(source, source.tokens.index("first", definition))
    working = (arm for arm in arms if source.token(arm.bar + 1) != "fail")
    return [(source.starts[arm.bar + 1], source.end(arm.last)) for arm in working]


def with_stage(text, index, rewrite):
    """`rewrite` is the stage's new text, with `{}` for the old, which keeps its column."""
    start, end = stage_offsets(text)[index]
    shifted = text[start:end].replace("\n", "\n" + " " * max(rewrite.find("{}"), 0))
    return text[:start] + rewrite.replace("{}", shifted) + text[end:]


def edits(text, step):
    """Harmless, harmful and broken edits to stages from the last to the first."""
    for index in range(len(stage_offsets(text)) - 1, -1, -step):
        yield "A stage does the same in other words", with_stage(text, index, "(skip; {})")
        yield "A stage is taken out", with_stage(text, index, "fail")
        yield "A stage tries `grind` first", with_stage(text, index, "(first | grind | {})")
    yield "The last stage does not compile", with_stage(text, -1, "no_such_tactic")


class Editor:
    def __init__(self, client, file, count):
        self.client, self.goals, self.edits = client, {"count": count, "tier": "hard"}, 0
        client.initialize(file.parent, options={"status": True, "explainAfterScore": False})
        self.uri = client.open(file, file.read_text("utf-8"))
        client.command("dmi.score", uri=self.uri, **self.goals)

    def score(self, text):
        """Seconds until every goal shows a verdict, and how many were forecast and how many overturned."""
        self.edits += 1
        # The comment keeps a remembered report from standing in for the run.
        self.client.change(self.uri, f"{text}-- {self.edits}\n")
        self.client.messages.clear()
        started = time.perf_counter()
        report = self.client.command("dmi.score", uri=self.uri, **self.goals)
        shown, forecast = {}, {}
        for message in self.client.messages:
            if message.method == "dmi/verdict":
                verdict = message.json["params"]
                shown.setdefault(verdict["goal"]["id"], message.arrived - started)
                if verdict.get("provisional"):
                    forecast[verdict["goal"]["id"]] = verdict["goal"]["status"]
        assert len(shown) == report["total"]
        overturned = sum(forecast.get(it["id"], it["status"]) != it["status"] for it in report["goals"])
        self.client.elaborated(self.uri)
        return max(shown.values()), len(forecast), overturned


def previews(editor, text, chosen):
    goals = next(Selection(**editor.goals).goal_sets()).goals
    problems = [{"id": it.id, "sig": it.sig, "preamble": it.preamble} for it in goals]
    turns = []
    for number in range(chosen.rounds):
        edited = with_stage(text, -1, f"({'skip; ' * (number + 1)}{{}})")
        turns.append((editor.score(edited)[0], reference.judge(edited, problems)["wallMs"] / 1000))
    row("A verdict for every goal", *map(statistics.median, zip(*turns, strict=True)), PREVIEW_TARGET)
    counts = {}
    for kind, edited in edits(text, chosen.step):
        counts.setdefault(kind, []).append(editor.score(edited)[1:])
        counts.setdefault("One of these is undone", []).append(editor.score(text)[1:])
    for kind, each in counts.items():
        forecast, overturned = map(sum, zip(*each, strict=True))
        verdicts = len(each) * len(goals)
        print(f"  {kind:38} {forecast} of {verdicts} verdicts forecast, {overturned} overturned", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tactic", choices=SHIPPED, default="champion")
    parser.add_argument("--count", type=int, default=20, help="goals of the hard tier")
    parser.add_argument("--rounds", type=int, default=3, help="each time is the median of this many")
    parser.add_argument("--step", type=int, default=5, help="edit one stage in this many")
    chosen = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        os.environ |= {"DMI_LEAN_BIN": str(find_lean().executable), "DMI_LEAN_DATA": folder}
        command_seconds("setup")
        file, text = Path(folder, "tactic.lean"), shipped_tactic(chosen.tactic)
        file.write_text(text, "utf-8")
        print(f"The {chosen.tactic} on {chosen.count} hard goals")
        goals = [file, "--tier", "hard", "--count", chosen.count]
        turns = [[command_seconds(it, *goals) for it in ("profile", "score")] for _ in range(chosen.rounds)]
        row("A profile, beside a score", *map(statistics.median, zip(*turns, strict=True)), PROFILE_TARGET)
        print("After an edit to the last stage, beside the judge; then forecasts over a range of edits")
        with RawClient(cwd=folder) as client:
            previews(Editor(client, file, chosen.count), text, chosen)


if __name__ == "__main__":
    main()
