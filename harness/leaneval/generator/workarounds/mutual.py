"""Upstream takes the `end` of a `mutual` block for the end of a scope, and loses that scope's context."""

import re

from harness.leaneval.declarations import locate_declarations, namespaces_in
from harness.leaneval.generator.commands import Command
from harness.leaneval.generator.context import Context
from harness.leaneval.generator.module import Module
from harness.leaneval.generator.workarounds.namespaces import is_core
from harness.leaneval.names import lies_under, proper_prefixes
from harness.leaneval.signature import bound_names
from harness.leaneval.text import uncommented, words
from harness.text.lexer import NAME, split_name

_NAME = re.compile(NAME)
_SCOPED_DECLARATION = re.compile(r"(?<!open )\bscoped\s")


def usable_context(module: Module, statement: str, declaration: str) -> Context:
    """Upstream's context if `declaration` can do without what it loses, else the true one."""
    upstream = Context.of(module, statement, mutual=False)
    if "mutual" not in module.source:
        return upstream
    true = Context.of(module, statement, mutual=True)
    kept = [*upstream.opens, *upstream.others]
    lines = {command.line for command in kept}
    lost = [command for command in [*true.opens, *true.others] if command.line not in lines]
    code = uncommented("\n".join([declaration, *(command.text for command in kept)]))
    mentioned = {split_name(name)[0] for name in _NAME.findall(code)}
    needed = _needs_namespace(module, upstream, true, mentioned) or any(
        _needs(module, command, code, mentioned - true.bound) for command in lost
    )
    return true if needed else upstream


def _needs_namespace(module: Module, upstream: Context, true: Context, mentioned: set[str]) -> bool:
    opened = {name for command in upstream.opens for name in words(uncommented(command.rest))}
    if upstream.namespace == true.namespace or true.namespace in opened:
        return False
    texts = [module.source, *module.local_bodies]
    names = [
        *module.holes[0].resolved.same_module_dependencies,
        *module.references,
        *(found.span.name for text in module.local_bodies for found in locate_declarations(text)),
        *(name for text in module.local_bodies for name in namespaces_in(text)),
    ]
    known = {*names, *(prefix for name in names for prefix in proper_prefixes(name))}
    named = any(f"{true.namespace}.{name}" in known for name in mentioned)
    return named or any(_SCOPED_DECLARATION.search(uncommented(text)) for text in texts)


def _needs(module: Module, command: Command, code: str, free: set[str]) -> bool:
    """Errs towards yes: a needless line costs a few bytes, a missing one the build."""
    rest = uncommented(command.rest)
    match command.keyword:
        case "variable":
            return not command.one_shot and ("[" in rest or not free.isdisjoint(bound_names(rest)))
        case "universe":
            return not free.isdisjoint(words(rest))
        case "set_option":
            return not command.one_shot and not rest.lstrip().startswith(("linter.", "pp.", "trace."))
        case "open":
            # Notation and instances come through an `open` too, and leave no trace in the references.
            used = module.references
            if not used:
                # As with namespaces, upstream's bytes stay where only a library could tell.
                return all(map(is_core, module.imports.external))
            return (
                not all(source == module.name or is_core(source) for source in used.values())
                or any(
                    word in ("scoped", "Classical") or any(lies_under(name, word) for name in used)
                    for word in words(rest)
                )
                or any(f".{word}." in name for word in words(rest) for name in used)
            )
        case "syntax" | "local syntax":
            return all(token.strip() in code for token in re.findall('"([^"]*)"', rest)[:1])
        case _:
            return not command.one_shot
