"""What changes how Lean prints the three permitted axioms, which the judge compares as text."""

from collections.abc import Iterator
from itertools import islice

from harness.profiles.challenge import AXIOMS
from harness.rules.findings import MOST_PER_CODE, Finding
from harness.rules.source import Source
from harness.text.declarations import with_constructors

FULL_NAMES = "pp.fullNames"

_SHOW_UNIVERSES = ("pp.universes", "pp.all")


def respelled_axioms(source: Source) -> Iterator[Finding]:
    options = {source.token(keyword + 1): keyword for keyword in source.scopes.in_force("set_option")}
    switched_on = {name for name, keyword in options.items() if source.token(keyword + 2) == "true"}
    option = next((name for name in _SHOW_UNIVERSES if name in options), None)
    if option in switched_on:
        message = (
            "With this option on, Lean prints `Quot.sound.{u}` and `Classical.choice.{u}`, so the judge "
            "rejects every goal that uses either. Remove it."
        )
        yield source.flag(options[option], options[option] + 2, "axiom-names", "warning", message)
    for axiom in sorted(AXIOMS):
        if "." not in axiom:
            yield from _lengthened(source, axiom)
        elif FULL_NAMES not in switched_on:
            yield from _shortened(source, *axiom.split("."))


def _lengthened(source: Source, axiom: str) -> Iterator[Finding]:
    for index in _namesakes(source, axiom):
        message = (
            f"The goals see this `{axiom}` too, so Lean prints the axiom as `_root_.{axiom}`, and the judge "
            "rejects every goal that uses it. Choose another name."
        )
        yield source.flag(index, index, "axiom-names", "warning", message)


def _shortened(source: Source, namespace: str, name: str) -> Iterator[Finding]:
    opens = [each for each in source.scopes.opens if each.namespace == [namespace] and each.exposes(name)]
    # Lean keeps the full name when the short one would be ambiguous.
    for each in opens if opens and not _namesakes(source, name) else ():
        message = (
            f"While `{namespace}` is open, Lean prints `{namespace}.{name}` as `{name}`, so the "
            f"judge rejects every goal that uses it. Write `open {namespace} in` where it is "
            f"needed, or add `set_option {FULL_NAMES} true`."
        )
        yield source.flag(each.token, each.token, "axiom-names", "warning", message)


def _namesakes(source: Source, name: str) -> list[int]:
    """Where the file declares something that the goals can refer to by this name alone."""
    if name not in source.text:
        return []
    scopes = source.scopes
    opens = [each for each in scopes.opens if each.exposes(name)]
    named = (each for each in with_constructors(source, scopes) if each.written[-1] == name)
    return [
        each.name_token
        for each in islice(named, MOST_PER_CODE)
        if source.token(each.keyword - 1) != "protected" and scopes.reaches(each.name[:-1], opens)
    ]
