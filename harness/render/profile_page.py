"""A tactic's profile as one page that needs nothing else: a flame graph, the source and the stuck states."""

from collections.abc import Iterator
from html import escape

from harness.render import tactic_profile as phrases
from harness.render.escaping import visible
from harness.render.page import Page, as_json, as_text
from harness.scoring.tactic_profile.model import Node, StuckGoal, TacticProfile
from harness.text.lines import Lines
from harness.text.phrases import one_line, plural

PAGE = Page("profile")


def profile_page(file: str, text: str, profile: TacticProfile) -> str:
    remarks = [
        *phrases.remarks(profile),
        *(f"Line {it.line}, {it.code}: {it.message}" for it in profile.findings),
    ]
    return f"""{PAGE.opening(f"Profile of {file}")}
<p><b>{as_text(phrases.score_of(profile))}</b>, in {plural(profile.heartbeats, "heartbeat")}.</p>
{"".join(f'<p class="remark">{as_text(it)}</p>' for it in remarks)}
<p class="note">Width is heartbeats. The redder a box, the more of them were wasted.
Click one to zoom in and see its source.</p>
<div id="flames"></div>
<main>
<section><h2>Source</h2><p id="chosen" class="note">Alternatives that no closed goal uses are faded.</p>
<pre id="source">{"".join(_source(text, profile))}</pre></section>
<section><h2>{plural(len(profile.open_goals), "open goal")}</h2>
<div id="goals">{"".join(_goal(it, profile) for it in profile.open_goals)}</div></section>
</main>
<script type="application/json" id="boxes">{_boxes(profile)}</script>
{PAGE.closing()}"""


def _boxes(profile: TacticProfile) -> str:
    """Plotly reads labels as HTML, and wants each box's own share without that of the boxes above it."""
    nodes = {it.id: it for it in profile.nodes}
    whole = f"All goals: {plural(profile.heartbeats, 'heartbeat')}"
    boxes: list[dict[str, object]] = [{"parent": "", "label": whole, "tip": whole, "wasted": 0, "node": None}]
    own, chain = [profile.heartbeats], [0]
    for place, call in enumerate(profile.calls, 1):
        node, parent = nodes[call.node], chain[call.depth]
        chain[call.depth + 1 :] = [place]
        own[parent] -= call.heartbeats
        own.append(call.heartbeats)
        label = escape(visible(one_line(node.text)), quote=False)
        cost = f"{call.heartbeats} heartbeats, {call.wasted_heartbeats} wasted"
        counts = f"{cost}; tried {call.tried}, wins {call.wins}"
        tip = "<br>".join([label, escape(visible(phrases.place_of(node)), quote=False), counts])
        wasted = call.wasted_heartbeats / max(call.heartbeats, 1)
        boxes.append({"parent": str(parent), "label": label, "tip": tip, "wasted": wasted, "node": node.id})
    with_shares = [{**box, "own": max(share, 0)} for box, share in zip(boxes, own, strict=True)]
    return as_json(with_shares)


def _source(text: str, profile: TacticProfile) -> Iterator[str]:
    lines, written = Lines(text), 0
    marks = [mark for node in profile.nodes for mark in _marks(node, *lines.offsets(node.span))]
    for offset, tag in sorted(marks, key=lambda mark: mark[0]):
        yield as_text(text[written:offset]) + tag
        written = offset
    yield as_text(text[written:])


def _marks(node: Node, start: int, end: int) -> list[tuple[int, str]]:
    title = as_text(f"{phrases.place_of(node)}. {phrases.counts_of(node)}")
    kind = "dead" if node.dead else "used"
    return [(start, f'<span id="node-{node.id}" class="{kind}" title="{title}">'), (end, "</span>")]


def _goal(goal: StuckGoal, profile: TacticProfile) -> str:
    parts = [
        f"<h3>{as_text(goal.name)} <small>{goal.status}{as_text(phrases.where_is(goal))}</small></h3>",
        f"<pre>{as_text(goal.sig)}</pre>",
        *(f'<pre class="note">{as_text(it)}</pre>' for it in goal.definitions),
    ]
    for stuck in goal.stuck:
        where = as_text(phrases.gave_up(stuck, profile))
        link = where if stuck.node is None else f'<a href="#node-{stuck.node}">{where}</a>'
        parts.append(
            f'<div class="stuck" data-nodes="{stuck.node} {stuck.stage}">{link}'
            f"<pre>{as_text(stuck.state)}</pre>"
            f"<details><summary>{as_text(phrases.reason(stuck))}</summary>"
            f"<pre>{as_text(stuck.message)}</pre></details></div>"
        )
    if not goal.stuck:
        parts.append(f"<pre>{as_text(goal.message)}</pre>")
    return f"<article>{''.join(parts)}</article>"
