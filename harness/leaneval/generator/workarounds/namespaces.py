"""Upstream opens namespaces that may not exist yet, which Lean refuses.

Without Lean we cannot be sure that one is missing. So we declare it, which is right either way.
"""

from functools import cache
from importlib.resources import files

from harness.leaneval.declarations import TYPE_KEYWORDS, locate_declarations, namespaces_in
from harness.leaneval.generator.module import Module
from harness.leaneval.names import canonical, proper_prefixes, suffixes


def is_core(module: str) -> bool:
    return module.partition(".")[0] in ("Init", "Std", "Lean")


def openable(names: list[str], module: Module, keep: set[str], deps: str) -> tuple[list[str], str]:
    """Those of `names` to open, in order, and the text that declares the ones that seem to be missing."""
    existing = {"Submission", "Helpers", *(prefix for name in keep for prefix in proper_prefixes(name))}
    if all(_plain(name) in existing for name in names):
        return names, ""
    existing |= _declared_in(deps) | _referenced(module)
    library = not all(map(is_core, module.imports.external))
    # Without references nothing speaks against a library having the namespace, so upstream's bytes stay.
    unknowable = library and not module.references
    own = namespaces_in(module.source)
    own |= {suffix for name in own for suffix in suffixes(name)}
    # An earlier `open A` lets a later `open B` mean `A.B`.
    parents: dict[str, set[str]] = {}
    for name in existing:
        for parent, child in zip(proper_prefixes(name), suffixes(name)[1:], strict=True):
            parents.setdefault(child, set()).add(parent)
    opens: dict[str, str] = {}
    missing = []
    for name in names:
        plain = _plain(name)
        exists = plain in existing or _is_well_known(plain, library)
        if not (exists or unknowable or any(parent in opens for parent in parents.get(plain, ()))):
            if plain not in own and not name.startswith("_root_."):
                continue  # Prose in a comment that happens to start with the word `namespace`.
            missing.append(plain)
        opens[plain] = name
    return list(opens.values()), "".join(f"\nnamespace {name}\nend {name}\n" for name in missing)


def _plain(name: str) -> str:
    return canonical(name.removeprefix("_root_."))


def _declared_in(text: str) -> set[str]:
    """The namespaces that exist after this text. A type is one, for its constructors."""
    namespaces, declared = namespaces_in(text), list(locate_declarations(text))
    names = [*namespaces, *(found.span.name for found in declared)]
    types = {found.span.name for found in declared if found.kind in TYPE_KEYWORDS}
    return namespaces | types | {prefix for name in names for prefix in proper_prefixes(name)}


def _referenced(module: Module) -> set[str]:
    """The namespaces of imported constants. A library's constant is most often a namespace itself."""
    found = set()
    for name, source in module.references.items():
        if source != canonical(module.name):
            found.update(proper_prefixes(name))
            if not is_core(source) and source not in module.imports.local:
                found.add(name)
    return found


def _is_well_known(name: str, library: bool) -> bool:
    in_lean_or_std = name.partition(".")[0] in ("Lean", "Std")
    return in_lean_or_std or name in _listed("core") or (library and name in _listed("mathlib"))


@cache
def _listed(library: str) -> frozenset[str]:
    lines = (files(__package__) / f"{library}-namespaces.txt").read_text(encoding="utf-8").splitlines()
    return frozenset(name for line in lines if not line.startswith("#") for name in line.split())
