"""Settings that change how Lean prints the three permitted axioms, which the judge compares as text."""

from collections.abc import Iterator

from harness.rules.findings import Finding
from harness.rules.scopes import Scopes
from harness.rules.source import Source
from harness.text.tokens import DECLARATIONS

FULL_NAMES = "pp.fullNames"

_SHORT_NAMES = {
    f"{root}{namespace}": name
    for namespace, name in (("Classical", "choice"), ("Quot", "sound"))
    for root in ("", "_root_.")
}
_SHOW_UNIVERSES = ("pp.universes", "pp.all")


def respelled_axioms(scopes: Scopes) -> Iterator[Finding]:
    source = scopes.source
    options = {source.token(keyword + 1): keyword for keyword in scopes.in_force("set_option")}
    switched_on = {name for name, keyword in options.items() if source.token(keyword + 2) == "true"}
    option = next((name for name in _SHOW_UNIVERSES if name in options), None)
    if option in switched_on:
        message = (
            "With this option on, Lean prints `Quot.sound.{u}` and `Classical.choice.{u}`, so the judge "
            "rejects every goal that uses either. Remove it."
        )
        yield source.flag(options[option], options[option] + 2, "axiom-names", "warning", message)
    if FULL_NAMES in switched_on or source.vocabulary.isdisjoint(_SHORT_NAMES):
        return
    own = {source.token(keyword + 1) for keyword in source.find(DECLARATIONS)}
    for keyword in [*scopes.in_force("open"), *scopes.top_level("export")]:
        for index in _shortened(source, keyword):
            namespace = source.tokens[index].removeprefix("_root_.")
            if (name := _SHORT_NAMES[namespace]) not in own:
                message = (
                    f"While `{namespace}` is open, Lean prints `{namespace}.{name}` as `{name}`, so the "
                    f"judge rejects every goal that uses it. Write `open {namespace} in` where it is "
                    f"needed, or add `set_option {FULL_NAMES} true`."
                )
                yield source.flag(index, index, "axiom-names", "warning", message)


def _shortened(source: Source, keyword: int) -> Iterator[int]:
    """The namespaces in an `open` or `export` whose axiom it brings into sight."""
    command = source.command_around(keyword)
    words = source.tokens[command.start : command.stop]
    index = keyword + 1
    while source.is_name(index):
        if (name := _SHORT_NAMES.get(source.tokens[index])) and "renaming" not in words:
            following = source.token(index + 1)
            if following not in ("(", "hiding") or (name in words) == (following == "("):
                yield index
        index += 1
