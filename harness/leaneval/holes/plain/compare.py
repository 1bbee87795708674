"""comparator's rules, over the constants of the compiled challenge and solution."""

from collections.abc import Mapping, Sequence

from harness.lean.holes_protocol import DeclarationUses, HoleCompared
from harness.leaneval.holes.driver import Comparison
from harness.leaneval.holes.plain.constants import (
    AXIOM,
    DEFINITION,
    THEOREM,
    Constants,
    Parts,
    Terms,
    read_olean,
)
from harness.leaneval.names import canonical
from harness.profiles.leaneval import permitted

LibraryAxioms = Mapping[str, list[str]]


class Sides:
    def __init__(self, comparison: Comparison) -> None:
        self._config = comparison.config
        self._terms = Terms()
        modules = {it.stem: read_olean(it.stem) for it in (*comparison.challenge, *comparison.solution)}
        self._challenge, self._solution = (
            Constants(self._terms, [modules[it.stem] for it in side])
            for side in (comparison.challenge, comparison.solution)
        )
        declared = {canonical(it): it for it in self._terms.parts if it in self._challenge}
        self._holes = [declared.get(it, it) for it in self._config.holes]
        self._hole_set = set(self._holes)

    def names(self) -> dict[str, Parts]:
        """All that the holes lead to."""
        reached = self._solution.reached_from(it for it in self._holes if it in self._solution)
        return {it: self._terms.parts[it] for it in reached}

    def holes(self, libraries: LibraryAxioms) -> list[HoleCompared]:
        """Without the kernel's word, so none is accepted yet."""
        # An axiom is permitted as the challenge states it, and not by its name alone.
        allowed = {
            it
            for it in map(canonical, permitted(self._config.permitted_axioms))
            if it not in self._solution or (it in self._challenge and self._difference(it) is None)
        }
        holes = []
        for name in self._holes:
            reached = self._solution.reached_from([name], libraries)
            axioms = sorted({it for each in reached for it in self._own_axioms(each, libraries)})
            unknown = [it for it in reached if it not in libraries and it not in self._solution]
            holes.append(
                HoleCompared(
                    name=name,
                    asked=name in self._challenge,
                    difference=self._difference(name),
                    axioms=axioms,
                    refused_axioms=[it for it in axioms if it not in allowed],
                    kernel_objection=f"unknown constant '{unknown[0]}'" if unknown else None,
                    accepted=False,
                )
            )
        return holes

    def uses(self, libraries: LibraryAxioms) -> list[DeclarationUses]:
        own = dict.fromkeys(self._own(self._holes, libraries))
        found = []
        for name in own:
            uses = self._solution[name].uses
            axioms = {it for each in uses if each not in own for it in libraries.get(each, ())}
            axioms.update(self._own_axioms(name, libraries))
            found.append(DeclarationUses(name, [it for it in uses if it in own], sorted(axioms)))
        return found

    def as_module(self, holes: Sequence[str], libraries: LibraryAxioms, empty_module: bytes) -> bytes:
        """An .olean with these holes, and all that they use beyond the libraries."""
        own = [self._solution[it] for it in self._own(holes, libraries)]
        return self._terms.objects.written_into(empty_module, [it.name for it in own], [it.ref for it in own])

    def _own(self, roots: Sequence[str], libraries: LibraryAxioms) -> list[str]:
        """Where the solution declares what a library does too, the library's is the one that counts."""
        reached = self._solution.reached_from(roots, libraries)
        return [it for it in reached if it in self._solution and it not in libraries]

    def _own_axioms(self, name: str, libraries: LibraryAxioms) -> list[str]:
        if name in libraries:
            return libraries[name]
        return [name] if name in self._solution and self._solution[name].kind == AXIOM else []

    def _difference(self, root: str) -> str | None:
        """How the solution's `root`, or anything that its statement uses, differs from the challenge's."""
        pending, seen = [root], {root}
        while pending:
            name = pending.pop()
            if fault := self._fault_of(name):
                return f"`{name}` {fault}" if name == root else f"`{name}`, which the statement uses, {fault}"
            if name in self._challenge:
                asked = self._challenge[name]
                uses = self._terms.mentioned(asked.type) if name in self._hole_set else asked.uses
                pending += [it for it in dict.fromkeys(reversed(uses)) if it not in seen]
                seen.update(uses)
        return None

    def _fault_of(self, name: str) -> str | None:
        meaning, differs = self._terms.meaning, "is not defined as in the challenge"
        if name not in self._challenge:
            return differs if name in self._solution and self._solution[name].kind != THEOREM else None
        if name not in self._solution:
            return "is missing from the solution"
        asked, given = self._challenge[name], self._solution[name]
        if name not in self._hole_set:
            return differs if meaning(asked.ref) != meaning(given.ref) else None
        is_theorem = canonical(name) in self._config.theorems
        kind, in_words = (THEOREM, "a theorem") if is_theorem else (DEFINITION, "a definition")
        faults = {
            f"is not {in_words} in the challenge, as config.json says": asked.kind != kind,
            f"is not {in_words}": (given.kind, given.flags) != (kind, asked.flags),
            "has other universes than the challenge's": given.levels != asked.levels,
            "has another type than the challenge's": meaning(given.type) != meaning(asked.type),
        }
        return next((it for it in faults if faults[it]), None)
