"""Settle each `sorry` by trying tactics as text. It serves a Lean on which our search does not compile."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from msgspec.structs import replace as changed

from harness.attempts.additions import Additions, Helpers
from harness.attempts.model import Candidate, Result, Theorem, Tried
from harness.attempts.outline import KEYWORDS, outline
from harness.attempts.proofs import unindented
from harness.attempts.run import Attempts
from harness.prove.findings import Finding, Pass, Passed, sorry_words
from harness.prove.layout import Layout, layouts
from harness.prove.wording import DATA, blocked
from harness.text.header import header_of
from harness.text.lines import Replacement, replaced
from harness.text.tokens import Tokens

MISSING = ("counterexamples", "the search for lemmas", "proofs shortened to what they need")
# It stands for the other `sorry`s of a declaration, so that `sorryAx` shows what the tried one rests on.
_HOLE = "_dmi_hole"
_HOLE_AXIOM = f"axiom _root_.{_HOLE}.{{u}} {{α : Sort u}} : α"
_SHOW_GOAL, _IS_PROOF = "done", f"refine (?_ : (_ : Prop)); exact {_HOLE}"
_BEFORE_A_TACTIC = ("by", "·", ";", "<;>", "all_goals", "decreasing_by", "|", "=>")
_SUGGESTION = re.compile(r"Try this:\s+(?:\[apply\] )?(.+)")
_MOST_VARIABLES = _MOST_LEMMAS = 4


@dataclass(eq=False)
class _Hole:
    finding: Finding
    start: int
    stop: int
    is_tactic: bool
    is_settled: bool = False
    suggested: tuple[str, ...] = ()

    def layout(self, tactic: str) -> Layout:
        holder = self.finding.holder
        return next(
            layouts(holder.command, holder.indent, self.start, self.stop, tactic, is_tactic=self.is_tactic)
        )

    def note(self, **fields: object) -> None:
        self.finding = changed(self.finding, sorry=changed(self.finding.sorry, **fields))


class Portfolio:
    def __init__(self, walk: Pass, attempts: Attempts) -> None:
        self._pass, self._attempts = walk, attempts
        text = walk.task.source.text
        found = outline(text)
        self._definitions = {
            it.name.rpartition(".")[2]: it for it in found if it.kind in ("def", "abbrev") and it.name
        }
        self._lemmas = [it for it in found if it.kind == "theorem" and it.name]
        self._holes = [
            _Hole(walk.finding(it, start), start, stop, _is_tactic(it.command, start))
            for it in found
            for start, stop in sorry_words(it.command)
            if it.head[1] <= start < _end_of(it, found)
            and it.offset + start >= (walk.task.source.row_start or 0)
            and walk.wants(it, start, stop)
        ]
        self._passed = Passed()

    async def run(self) -> Passed:
        await self._round({it: [_SHOW_GOAL, _IS_PROOF] for it in self._holes})
        for hole in self._holes:
            if known := self._pass.known.get(hole.finding.offset):
                hole.finding, hole.is_settled = known, True
        for stage in (
            self._cheap,
            self._unfolding,
            self._inductive,
            self._searching,
            lambda it: it.suggested,
        ):
            await self._round({it: stage(it) for it in self._holes if not it.is_settled})
        # A lemma that has been proved since may have been all that blocked a theorem.
        while await self._round(
            {it: it.suggested for it in self._holes if it.finding.sorry.status == "blocked"}
        ):
            pass
        self._passed.findings = [it.finding for it in self._holes]
        for it in self._passed.findings:
            self._pass.on_finding(it)
        return self._passed

    def _cheap(self, hole: _Hole) -> list[str]:
        return ["rfl", "omega", "decide", "simp", "simp_all", *map(unindented, self._pass.plan.tactics)]

    def _unfolding(self, hole: _Hole) -> list[str]:
        names = self._names(hole)
        return [f"simp_all{names}", f"grind{names}", f"simp{names} at * <;> omega"]

    def _inductive(self, hole: _Hole) -> Iterator[str]:
        names, goal = self._names(hole), hole.finding.sorry.goal
        binders = re.findall(r"^([^\s:✝⊢][^:✝\n]*) : (?!Type|Sort|Prop)[^=<≤→∀∈\n]+$", goal, re.M)
        variables = [name for line in binders for name in line.split()][:_MOST_VARIABLES]
        starts = [f"fun_induction {it}" for it in self._used(hole)[:2] if it in goal]
        for name in variables:
            others = " ".join(it for it in variables if it != name)
            starts += [f"induction {name}", *([f"induction {name} generalizing {others}"] if others else [])]
        for finish in (f"simp_all{names}", f"grind{names}"):
            yield from (f"{it} <;> {finish}" for it in starts)

    def _searching(self, hole: _Hole) -> list[str]:
        words = set(re.findall(r"[^\W\d][\w'!?]{2,}", hole.finding.sorry.goal.rpartition("⊢")[2]))
        above = [it for it in self._lemmas if it.start < hole.finding.holder.start]
        near = [it for it in above if any(word in it.command[it.head[1] : it.proof[0]] for word in words)]
        names = [[it.name or "", *self._used(hole)] for it in near[-_MOST_LEMMAS:]]
        cited = [f"{tactic} [{', '.join(it)}]" for it in names for tactic in ("simp_all", "grind")]
        return [*cited, "exact?", "aesop"]

    def _used(self, hole: _Hole) -> list[str]:
        """The file's own definitions in the goal, and those that they use."""
        texts, used = [hole.finding.sorry.goal], []
        for text in texts:
            for word in re.findall(r"[\w'!?]+", text):
                it = self._definitions.get(word)
                if it and it.offset < hole.finding.holder.offset and word not in used:
                    used.append(word)
                    texts.append(it.command)
        return [
            (self._definitions[it].name or it) if "." in _written(self._definitions[it]) else it
            for it in used
        ]

    def _names(self, hole: _Hole) -> str:
        return f" [{', '.join(used)}]" if (used := self._used(hole)) else ""

    async def _round(self, asked: dict[_Hole, Sequence[str] | Iterator[str]]) -> bool:
        """One reading of the source, with the proofs so far in it. Says whether it proved anything."""
        task, seconds = self._pass.task, self._pass.plan.seconds
        tactics = {it: list(each) for it, each in asked.items() if it.finding.sorry.ms < 1000 * seconds}
        if not any(tactics.values()):
            return False
        proofs = [
            _in_source(it.finding.holder, it.finding.replacement)
            for it in self._holes
            if it.finding.replacement
        ]
        text = replaced(task.source.text, proofs)
        source = changed(task.source, text=text)
        additions = task.extended.additions
        axiom = Helpers("our own axiom", "public " * header_of(text).is_module + _HOLE_AXIOM)
        additions = Additions((*additions.helpers, axiom), additions.imports)
        budget = replace(task.budget, seconds=max(seconds / 4, 1), axioms=task.budget.axioms | {_HOLE})
        at: dict[int, list[_Hole]] = {}
        for hole in tactics:
            start = hole.finding.holder.start
            at.setdefault(
                start + sum(len(it.new_text) - it.end + it.start for it in proofs if it.end <= start), []
            ).append(hole)
        progress = False

        def propose(theorem: Theorem) -> list[Candidate] | None:
            return [
                self._candidate(hole, it) for hole in at.get(theorem.start, []) for it in tactics[hole]
            ] or None

        def on_tried(it: Tried) -> None:
            nonlocal progress
            results = iter(it.results)
            for hole in at[it.theorem.start]:
                for tactic in tactics[hole]:
                    progress |= self._take(hole, tactic, next(results))

        extended = additions.put_into(text, source.row_start)
        round_task = replace(
            task, source=source, extended=extended, budget=budget, all_kinds=True, trusts_additions=True
        )
        skipped = await self._attempts.run(round_task, propose, on_tried)
        self._passed.skipped = self._passed.skipped or skipped
        return progress

    def _candidate(self, hole: _Hole, tactic: str) -> Candidate:
        holder = hole.finding.holder
        others = [
            it.finding.replacement
            or Replacement(it.start, it.stop, f"exact {_HOLE}" if it.is_tactic else _HOLE)
            for it in self._holes
            if it.finding.holder.offset == holder.offset and it is not hole
        ]
        return Candidate.of(holder, [hole.layout(tactic).replacement, *others])

    def _take(self, hole: _Hole, tactic: str, result: Result) -> bool:
        if hole.is_settled:
            return False
        hole.note(ms=hole.finding.sorry.ms + result.ms)
        compiles = result.status in ("closed", "rejected")
        if tactic == _SHOW_GOAL:
            hole.note(goal=result.message.removeprefix("unsolved goals\n").partition("\n\n")[0])
        elif tactic == _IS_PROOF:
            is_data = not compiles and "Prop" in result.message
            hole.note(data=is_data, message=DATA if is_data else result.message)
            hole.is_settled = is_data
        elif tactic.endswith("?"):
            hole.suggested += tuple(
                found[1] for it in result.notes if compiles and (found := _SUGGESTION.match(it))
            )
        elif result.status == "closed":
            layout = hole.layout(tactic)
            hole.note(status="proved", proof=layout.proof, message="", blocked_by=())
            hole.finding, hole.is_settled = changed(hole.finding, replacement=layout.replacement), True
            return True
        elif compiles and "sorryAx" in result.axioms and (names := self._unproved_above(hole, tactic)):
            hole.note(status="blocked", blocked_by=names, message=blocked(names))
            hole.suggested = tuple(dict.fromkeys([*hole.suggested, tactic]))
        elif hole.finding.sorry.status == "open" and result.message.startswith("unsolved goals"):
            hole.note(message=result.message)
        return False

    def _unproved_above(self, hole: _Hole, tactic: str) -> tuple[str, ...]:
        """Those that the tactic names, or else those that it can find by an attribute."""
        holders = {it.finding.holder for it in self._holes if not it.finding.replacement}
        above = sorted(
            (it for it in holders if it.name and it.start < hole.finding.holder.start),
            key=lambda it: it.start,
        )
        named = [it for it in above if _written(it).rpartition(".")[2] in re.findall(r"[\w'!?]+", tactic)]
        return tuple(
            it.name or "" for it in named or [it for it in above if "@[" in it.command[: it.head[1]]]
        )


def _written(theorem: Theorem) -> str:
    return theorem.command[slice(*theorem.name_stretch)]


def _in_source(holder: Theorem, it: Replacement) -> Replacement:
    return Replacement(holder.offset + it.start, holder.offset + it.end, it.new_text)


def _end_of(theorem: Theorem, found: Sequence[Theorem]) -> int:
    """In its command, which in a `mutual` block holds others too."""
    later = (it.head[0] for it in found if it.offset == theorem.offset and it.index > theorem.index)
    return next(later, len(theorem.command))


def _is_tactic(command: str, start: int) -> bool:
    tokens = Tokens(command, KEYWORDS)
    index = tokens.index_at(start)
    if not {"by", "decreasing_by"} & {*tokens.tokens[:index]}:
        return False
    before = tokens.token(index - 1)
    return before in _BEFORE_A_TACTIC or (tokens.begins_line(index) and before not in (":=", ",", "exact"))
