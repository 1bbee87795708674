"""The sentences that the terminal and the page of `bench` share."""

from collections.abc import Iterator, Sequence

from harness.bench import improvements
from harness.bench.report import BenchSummary, Place, TacticTotal, Tally
from harness.text.phrases import one_line, plural

OWN = "own proofs"
_REASONS = {
    improvements.LONGER: "no shorter",
    improvements.COSTLIER: "shorter but costlier",
    improvements.MORE_AXIOMS: "with another axiom",
    improvements.RELIED_ON: "where other code may rely on the present proof",
    improvements.ONLY_A_SEARCH: "by a search that suggests no working proof",
    improvements.UNFINISHED: "with no finished proof to compare (`prove` fills each `sorry`)",
}


def headline(summary: BenchSummary) -> str:
    if summary.tactics:
        return f"{summary.union} of {plural(summary.total, 'theorem')} closed"
    return f"{summary.own.solved} of {plural(summary.total, 'proof')} accepted"


def short_names(tactics: Sequence[str], most: int) -> list[str]:
    """Where two would be cut to the same text, all get their numbers, and those keep their ends."""
    names = [one_line(it, most) for it in tactics]
    if len(set(names)) == len(names):
        return names
    lines = [" ".join(it.split()) for it in tactics]
    return [
        f"{number}. " + (f"{line[: most // 2]}…{line[-most // 2 :]}" if name != line else name)
        for number, (name, line) in enumerate(zip(names, lines, strict=True), 1)
    ]


def total_rows(summary: BenchSummary, names: Sequence[str]) -> list[Sequence[object]]:
    """Closed, their share, closed alone, heartbeats, seconds, and the cost against the own proofs."""

    def row(name: str, it: Tally) -> Sequence[object]:
        only, ratio = (it.only, _against_own(it)) if isinstance(it, TacticTotal) else ("", "")
        share = f"{it.solved / summary.total:.0%}"
        return name, it.solved, share, only, heartbeats(it), f"{it.ms / 1000:.1f}", ratio

    rows = list(map(row, names, summary.tactics))
    if len(rows) > 1:
        rows.append(("union", summary.union, f"{summary.union / summary.total:.0%}", "", "", "", ""))
    return rows + [row(OWN, summary.own)] * bool(summary.own.solved or not rows)


def heartbeats(it: Tally) -> str:
    return f"{'over ' * bool(it.uncounted)}{it.heartbeats:,}"


def remarks(summary: BenchSummary, names: Sequence[str]) -> Iterator[str]:
    """What the totals leave out."""
    for name, it in [*zip((f"`{it}`" for it in names), summary.tactics, strict=True), (OWN, summary.own)]:
        causes = [f"the clock or a crash stopped {it.stopped}"] * bool(it.stopped)
        if elsewhere := it.uncounted - it.stopped:
            causes.append(f"{elsewhere} may have worked in other threads or programs")
        if causes:
            yield f"Heartbeats miss some work of {name}. Of the tries, {', and '.join(causes)}."
    if summary.driver == "plain":
        yield f"Plain Lean did this, not our worker. It has no {'; no '.join(summary.missing)}."


def worth_changing(summary: BenchSummary) -> str:
    taken = [it for it in summary.improvements if not it.refusal]
    if not taken:
        return "No proof can be changed." if summary.improvements else "No proof is worth changing."
    characters = sum(it.own_length - it.length for it in taken)
    saved = sum(it.own_heartbeats - it.heartbeats for it in taken)
    cost = f"and {saved:,} fewer heartbeats" if saved >= 0 else f"for {-saved:,} more heartbeats"
    cost = cost if saved else "at the same cost"
    opening = "Changed" if summary.written else "Worth changing"
    return f"{opening}: {plural(len(taken), 'proof')}, with {characters:,} fewer characters {cost}."


def left_as_they_are(summary: BenchSummary) -> str:
    reasons = "; ".join(f"{count} {_REASONS[it]}" for it, count in summary.unimproved.items())
    return f"Closed, but better left: {reasons}." if reasons else ""


def place(it: Place) -> str:
    return f"{it.file}:{it.line}"


def _against_own(it: TacticTotal) -> str:
    return f"{it.proof_heartbeats / it.own_heartbeats:.2f}" if it.own_heartbeats else ""
