"""A tactic's profile as styled lines, and the phrases that its other views share."""

import textwrap
from collections.abc import Iterator

from harness.render.escaping import visible, word
from harness.render.lines import BLANK, Line, line, quoted, table
from harness.render.terminal import finding_lines
from harness.render.wording import judge_alarms
from harness.scoring.tactic_profile.model import Node, Stuck, StuckGoal, TacticProfile
from harness.service.generated import described
from harness.text.phrases import one_line, plural, some_of

_LISTED_GOALS = 20
_LISTED_STATES = 3
_LISTED_CALLS = 60
_LISTED_DEAD = 20
_LISTED_SKIPPED = 5


def score_of(profile: TacticProfile) -> str:
    part = f"{profile.total} of the {profile.part_of} goals of " if profile.part_of else ""
    return f"{profile.solved}/{profile.total} closed on {part}{described(profile.goal_set)}"


def place_of(node: Node) -> str:
    return f"{node.macro}, line {node.span.line}".removeprefix(", ")


def where_is(goal: StuckGoal) -> str:
    """To follow a theorem's name."""
    return f" at {goal.file}:{goal.line}" if goal.file else ""


def counts_of(node: Node) -> str:
    if not node.tried:
        return "Never tried."
    guards = f" It passed as a test on {plural(node.guards, 'closed goal')}." if node.guards else ""
    return (
        f"Tried {plural(node.tried, 'time')}, succeeded {plural(node.succeeded, 'time')}, "
        f"and is in the proof of {plural(node.wins, 'goal')}.{guards} "
        f"It took {plural(node.heartbeats, 'heartbeat')}, {node.wasted_heartbeats} of them wasted."
    )


def gave_up(stuck: Stuck, profile: TacticProfile) -> str:
    node, stage = profile.node(stuck.node), profile.node(stuck.stage)
    if node is None:
        return "Stuck outside any `first`"
    within = f", under `{one_line(stage.text)}`" if stage and stage is not node else ""
    return f"Stuck in `{one_line(node.text)}` ({place_of(node)}){within}"


def reason(stuck: Stuck) -> str:
    """The first line of Lean's error. The rest mostly repeats the state."""
    return stuck.message.partition("\n")[0]


def remarks(profile: TacticProfile) -> Iterator[str]:
    """These follow the score in every view."""
    yield from judge_alarms(profile)
    if profile.unmeasured:
        yield f"Not in the counts, since Lean could not measure them: {some_of(profile.unmeasured)}."
    elif not profile.nodes:
        yield "The file's macros have no `first | … | …`, so there is nothing to count."
    elif not profile.calls:
        yield "The tactic reached none of the file's `first | … | …`, so there is nothing to count."
    for it in profile.skipped[:_LISTED_SKIPPED]:
        yield f"Skipped {it.id}: {one_line(it.message, 200)}"
    if (more := len(profile.skipped) - _LISTED_SKIPPED) > 0:
        yield f"{more} more were skipped; the JSON lists them all."


def profile_lines(file: str, profile: TacticProfile) -> Iterator[Line]:
    """The tree and the score come last, where the eye is when the run ends."""
    for goal in profile.open_goals[:_LISTED_GOALS]:
        yield from stuck_lines(goal, profile)
    if (more := len(profile.open_goals) - _LISTED_GOALS) > 0:
        yield from (line(f"{plural(more, 'more open goal')}; --json lists them all.", "dim"), BLANK)
    yield from dead_lines(profile)
    yield from tree_lines(profile)
    yield [(score_of(profile), "bold"), (f", in {plural(profile.heartbeats, 'heartbeat')}", "")]
    yield from map(line, remarks(profile))
    yield from finding_lines(file, profile.findings)


def stuck_lines(goal: StuckGoal, profile: TacticProfile, most: int = _LISTED_STATES) -> Iterator[Line]:
    yield [
        (word(goal.id) + goal.name.removeprefix(goal.id), "bold"),
        (f" {goal.status}", "red"),
        (where_is(goal), "dim"),
    ]
    yield from quoted(goal.sig, style="cyan")
    for definition in goal.definitions:
        yield from quoted(definition, style="dim")
    for stuck in goal.stuck[:most]:
        yield [(f"  {gave_up(stuck, profile)}", "bold"), (f": {one_line(reason(stuck), 100)}", "")]
        yield from quoted(stuck.state, 4, most=24)
    if not goal.stuck:
        yield from quoted(goal.message, 4)
    yield BLANK


def tree_lines(profile: TacticProfile, most: int = _LISTED_CALLS) -> Iterator[Line]:
    if not profile.calls:
        return
    # The sort keeps a call before those inside it that cost as much, so the hottest ones form a tree.
    hottest = sorted(range(len(profile.calls)), key=lambda index: -profile.calls[index].heartbeats)[:most]
    calls = [profile.calls[index] for index in sorted(hottest)]
    nodes = {it.id: it for it in profile.nodes}
    rows = [
        [
            it.heartbeats,
            it.wasted_heartbeats,
            it.tried,
            it.wins,
            "· " * it.depth + one_line(nodes[it.node].text, max(24, 56 - 2 * it.depth)),
            place_of(nodes[it.node]),
        ]
        for it in calls
    ]
    head, *body = table(["Heartbeats", "Wasted", "Tried", "Wins", "Alternative", "In"], rows, "rrrrll")
    yield head
    for [(row, _)], it in zip(body, calls, strict=True):
        yield line(row, "" if it.wins else "dim")
    if len(profile.calls) > most:
        yield line("Cheaper ones are left out; --html and --json have them.", "dim")
    yield BLANK


def dead_lines(profile: TacticProfile, most: int = _LISTED_DEAD) -> Iterator[Line]:
    dead = sorted((it for it in profile.nodes if it.dead), key=lambda it: -it.heartbeats)
    # With no closed goal, as under --only-open, every alternative would be listed.
    if not (dead and profile.solved):
        return
    yield line(f"No closed goal uses {len(dead)} of the {plural(len(profile.nodes), 'alternative')}:", "bold")
    rows = [[it.heartbeats, it.tried, it.succeeded, one_line(it.text), place_of(it)] for it in dead[:most]]
    yield from table(["Heartbeats", "Tried", "Succeeded", "Alternative", "In"], rows, "rrrll")
    if len(dead) > most:
        yield line(f"{len(dead) - most} cheaper ones are left out.", "dim")
    yield BLANK


def stuck_text(goal: StuckGoal, profile: TacticProfile) -> str:
    """The stuck states and the definitions, as plain text."""
    blocks = [
        f"{gave_up(it, profile)}: {reason(it)}\n{textwrap.indent(it.state, '    ')}" for it in goal.stuck
    ]
    return "\n".join(map(visible, "\n\n".join([*blocks, *goal.definitions]).split("\n")))
