"""A tactic's profile as one page that needs nothing else: a flame graph, the source and the stuck states."""

from collections.abc import Iterator
from html import escape
from importlib import metadata, resources

import msgspec

from harness.render import tactic_profile as phrases
from harness.render.escaping import visible
from harness.scoring.tactic_profile.model import Node, StuckGoal, TacticProfile
from harness.text.lines import Lines
from harness.text.phrases import one_line, plural

PAGE_START = '<!doctype html>\n<meta name="generator" content="dmi-lean profile">\n'
"""By this we know a page of ours, which a later one may replace."""
_ASSETS = resources.files("harness.render") / "assets"
_POLICY = "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'"


def profile_page(file: str, text: str, profile: TacticProfile) -> str:
    remarks = [
        *phrases.remarks(profile),
        *(f"Line {it.line}, {it.code}: {it.message}" for it in profile.findings),
    ]
    library = (resources.files("plotly") / "package_data" / "plotly.min.js").read_text("utf-8")
    licence = metadata.distribution("plotly").read_text("licenses/LICENSE.txt") or ""
    return f"""{PAGE_START}<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{_POLICY}">
<title>Profile of {_text(file)}</title>
<style>{(_ASSETS / "profile.css").read_text("utf-8")}</style>
<h1>Profile of {_text(file)}</h1>
<p><b>{_text(phrases.score_of(profile))}</b>, in {plural(profile.heartbeats, "heartbeat")}.</p>
{"".join(f'<p class="remark">{_text(it)}</p>' for it in remarks)}
<p class="note">Width is heartbeats. The redder a box, the more of them were wasted.
Click one to zoom in and see its source.</p>
<div id="flames"></div>
<main>
<section><h2>Source</h2><p id="chosen" class="note">Alternatives that no closed goal uses are faded.</p>
<pre id="source">{"".join(_source(text, profile))}</pre></section>
<section><h2>{plural(len(profile.open_goals), "open goal")}</h2>
<div id="goals">{"".join(_goal(it, profile) for it in profile.open_goals)}</div></section>
</main>
<details><summary>The graph is drawn by plotly.js, under the MIT licence</summary>
<pre>{_text(licence)}</pre></details>
<script type="application/json" id="boxes">{_boxes(profile)}</script>
<script>{library}</script>
<script>{(_ASSETS / "profile.js").read_text("utf-8")}</script>
</html>
"""


def _text(text: str) -> str:
    lines = text.encode(errors="replace").decode().replace("\r\n", "\n").split("\n")
    return escape("\n".join(map(visible, lines)))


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
    return msgspec.json.encode(with_shares).decode().replace("<", "\\u003c")


def _source(text: str, profile: TacticProfile) -> Iterator[str]:
    lines, written = Lines(text), 0
    marks = [mark for node in profile.nodes for mark in _marks(node, *lines.offsets(node.span))]
    for offset, tag in sorted(marks, key=lambda mark: mark[0]):
        yield _text(text[written:offset]) + tag
        written = offset
    yield _text(text[written:])


def _marks(node: Node, start: int, end: int) -> list[tuple[int, str]]:
    title = _text(f"{phrases.place_of(node)}. {phrases.counts_of(node)}")
    kind = "dead" if node.dead else "used"
    return [(start, f'<span id="node-{node.id}" class="{kind}" title="{title}">'), (end, "</span>")]


def _goal(goal: StuckGoal, profile: TacticProfile) -> str:
    parts = [
        f"<h3>{_text(goal.name)} <small>{goal.status}</small></h3><pre>{_text(goal.sig)}</pre>",
        *(f'<pre class="note">{_text(it)}</pre>' for it in goal.definitions),
    ]
    for stuck in goal.stuck:
        where = _text(phrases.gave_up(stuck, profile))
        link = where if stuck.node is None else f'<a href="#node-{stuck.node}">{where}</a>'
        parts.append(
            f'<div class="stuck" data-nodes="{stuck.node} {stuck.stage}">{link}'
            f"<pre>{_text(stuck.state)}</pre>"
            f"<details><summary>{_text(phrases.reason(stuck))}</summary>"
            f"<pre>{_text(stuck.message)}</pre></details></div>"
        )
    if not goal.stuck:
        parts.append(f"<pre>{_text(goal.message)}</pre>")
    return f"<article>{''.join(parts)}</article>"
