"""Tactics and constants that pass the rules, yet cost the goals that reach them."""

from collections.abc import Iterator

from harness.rules.findings import Finding
from harness.rules.source import Source
from harness.text.lexer import split_name

_REJECTED = "so the judge rejects every goal that it closes."
_ADMITS = f"rests on the axiom `sorryAx`, {_REJECTED} Remove it."
_COMPILES = f"trusts the compiler through an axiom, {_REJECTED} Use plain `decide`."
_BIT_BLASTS = "needs an import and trusts the compiler, so it closes no goal for the judge. Try `bv_omega`."

_TACTICS = {
    "admit": _ADMITS,
    "stop": _ADMITS,
    "impossible": _ADMITS,
    "apply?": "admits a goal that it cannot close, and the judge rejects it for `sorryAx`. Use `exact?`.",
    "bv_decide": _BIT_BLASTS,
    "bv_decide?": _BIT_BLASTS,
    "bv_check": _BIT_BLASTS,
}
_CONSTANTS = {
    "sorryAx": f"is the axiom behind unfinished proofs, {_REJECTED} Remove it.",
    **dict.fromkeys(["ofReduceBool", "ofReduceNat", "reduceBool", "reduceNat", "trustCompiler"], _COMPILES),
    "lcProof": "is an axiom for the compiler alone, and Lean refuses a theorem that uses it. Remove it.",
}
_SPELLINGS = {
    f"{quote}{root}{namespace}{name}": name
    for name in _CONSTANTS
    for namespace in ("", "Lean.")
    for root in ("", "_root_.")
    for quote in ("", "`", "``")
}
_OPTIONS = {
    "debug.byAsSorry": _ADMITS,
    "debug.proofAsSorry": _ADMITS,
    "debug.skipKernelTC": "skips the kernel, and a proof that it would refuse does not count. Remove it.",
}


def hidden_axioms(source: Source) -> Iterator[Finding]:
    def warn(first: int, last: int, name: str, effect: str) -> Finding:
        return source.flag(first, last, "hidden-axiom", "warning", f"`{name}` {effect}")

    for index in source.find(_TACTICS.keys() - {each.name for each in source.tactics.syntaxes}):
        if index in source.tactic_starts and not _is_own_stop(source, index):
            yield warn(index, index, source.tokens[index], _TACTICS[source.tokens[index]])
    for index, name in _constants(source):
        yield warn(index, index, name, _CONSTANTS[name])
    for index in source.find(_OPTIONS):
        if source.token(index + 1) == "true":
            yield warn(index, index + 1, source.tokens[index], _OPTIONS[source.tokens[index]])
    for first, last in _native_options(source):
        yield warn(first, last, "decide +native", _COMPILES)


def _is_own_stop(source: Source, index: int) -> bool:
    """The tactic `stop` goes before other tactics. With none after it, it is the file's own definition."""
    return (
        source.tokens[index] == "stop" and "stop" in source.declared and index + 1 not in source.tactic_starts
    )


def _constants(source: Source) -> Iterator[tuple[int, str]]:
    if not any(name in source.text for name in _CONSTANTS):
        return
    quoted = {token for token in source.vocabulary if "«" in token}
    for index in source.find((_SPELLINGS.keys() | quoted) - source.declared):
        name = _SPELLINGS.get(".".join(split_name(source.written(index))))
        if name and source.token(index - 1) not in ("#check", "#print", "axioms"):
            yield index, name


def _native_options(source: Source) -> Iterator[tuple[int, int]]:
    """`+native`, `(native := true)` and `(config := { native := true })` after `decide`."""
    if "native" not in source.vocabulary:
        return
    index = 0
    for decide in source.find(["decide"]):
        if decide < index:
            continue
        index = decide + 1
        while (token := source.token(index)) in ("+", "-", "("):
            stop = source.after(index) if token == "(" else index + 2
            if token == "+" and source.token(index + 1) == "native":
                yield decide if index == decide + 1 else index, index + 1
            for inner in range(index + 1, stop - 2):
                if (
                    source.tokens[inner : inner + 2] == ["native", ":="]
                    and source.token(inner + 2) != "false"
                ):
                    yield inner, inner + 2
            index = stop


def hanging_tactics(source: Source) -> Iterator[Finding]:
    for index in source.find(["try?", "∎"]):
        if source.tokens[index] == "try?" and index not in source.tactic_starts:
            continue
        name = "`try?`" if source.tokens[index] == "try?" else "`∎`, which runs `try?`,"
        message = (
            f"{name} can hang the judge's two-thread run, and then the whole set is lost. "
            "Call the tactics that it would try instead."
        )
        yield source.flag(index, index, "judge-aborts", "warning", message)
