"""The results of `prove` as terminal text."""

import re
import textwrap
from collections.abc import Iterator, Sequence

from harness.prove.report import ProveReport, Sorry
from harness.render.lines import BLANK, Line, aligned, line, quoted
from harness.text.phrases import one_line, plural

_STYLES = {"proved": "green", "false": "red", "blocked": "yellow", "open": "yellow"}
_SHOWN_IN_FULL = 30


def prove_lines(report: ProveReport) -> Iterator[Line]:
    yield from sorry_lines(report.sorries)
    for it in report.skipped[:_SHOWN_IN_FULL]:
        yield line(f"Skipped {it.id}", "yellow")
        yield from quoted(it.message, most=6)
    if len(report.skipped) > _SHOWN_IN_FULL:
        yield line(f"--json lists all {len(report.skipped)} that were skipped.")
    if report.missing:
        yield line(
            f"Our search does not run on this Lean, so these are missing: {'; '.join(report.missing)}."
        )
    yield line(headline(report), "bold")


def sorry_lines(sorries: Sequence[Sorry]) -> Iterator[Line]:
    """What needs more than a row, and then the table."""
    for it in [it for it in sorries if _needs_more(it)][:_SHOWN_IN_FULL]:
        yield [(f"{it.id} ", "bold"), (it.status, _STYLES[it.status]), (f"  {_place(it)}", "dim")]
        yield from _details(it)
        yield BLANK
    if sorries:
        rows = [(it.id, it.status, _place(it), f"{it.ms / 1000:.1f} s", _outcome(it)) for it in sorries]
        for it, (name, status, *rest) in zip(sorries, aligned(rows, "lllrl"), strict=True):
            yield [(f"{name}  ", ""), (status, _STYLES[it.status]), (f"  {'  '.join(rest).rstrip()}", "")]
        yield BLANK


def headline(report: ProveReport) -> str:
    if not report.total:
        return "No `sorry` was found."
    left = [it for it in report.sorries if it.status in ("blocked", "open")]
    counts = {
        "false": report.refuted,
        "blocked": sum(it.status == "blocked" for it in left),
        "open": sum(it.status == "open" and not it.data for it in left),
        "for data": sum(it.data for it in left),
    }
    return ", ".join(
        [f"{report.proved} of {report.total} proved", *(f"{n} {it}" for it, n in counts.items() if n)]
    )


def _place(it: Sorry) -> str:
    return f"{it.file}:{it.line}:{it.column}"


def _needs_more(it: Sorry) -> bool:
    if it.proof is not None:
        return bool(it.lemmas) or _outcome(it) != _tactics(it.proof)
    return it.status in ("false", "open") and not it.data


def _details(it: Sorry) -> Iterator[Line]:
    if it.proof is not None:
        first, _, rest = it.proof.strip("\n").partition("\n")
        margin = "  " if first == "by" else ""
        rest = textwrap.indent(textwrap.dedent(f"{first}\n{rest}" if first[:1] == " " else rest), margin)
        for text in (*it.lemmas, rest if first[:1] == " " else f"{first}\n{rest}"):
            yield from quoted(text, most=40)
        return
    yield from quoted(it.message or it.goal)
    if it.hints:
        yield line("  It would follow from these, which pass every test:")
        yield from quoted("\n".join(it.hints))


def _tactics(proof: str) -> str:
    return re.sub(r"^by\s+", "", proof.strip())


def _outcome(it: Sorry) -> str:
    if it.proof is not None:
        first, *rest = _tactics(it.proof).splitlines()
        lemmas = f" ({plural(len(it.lemmas), 'lemma')})" if it.lemmas else ""
        return one_line(first + " …" * bool(rest), 60) + lemmas
    if it.status == "false":
        values = ", ".join(f"{name} = {value}" for name, value in (it.counterexample or {}).items())
        return one_line(values if it.theorem_false else f"this step only: {values}", 60)
    return f"by {', '.join(it.blocked_by)}" if it.blocked_by else "data, left alone" if it.data else ""
