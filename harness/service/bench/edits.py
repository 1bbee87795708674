"""Put a tactic that closes a theorem into its file, so that Lean reads the file as it was tried."""

import textwrap

from harness.scoring.bench.protocol import TheoremFound
from harness.text.lines import Lines, Replacement
from harness.text.scopes import Scopes
from harness.text.tokens import Tokens

_COPY_MARK = "-- Copied here by dmi-lean, for the proofs below."


def has_copied_helpers(text: str) -> bool:
    """Such a file may declare the tactic, but is not a submission."""
    return _COPY_MARK in text


def proof_edit(lines: Lines, found: TheoremFound, tactic: str) -> Replacement:
    start, end = lines.offsets(found.proof_range.span)
    if not found.proof_opening:
        text = textwrap.indent(tactic, " " * found.proof_range.column).lstrip()
    elif "\n" in tactic:
        declaration = lines.lines[found.name_range.line - 1]
        depth = len(declaration) - len(declaration.lstrip()) + 2
        text = f"{found.proof_opening}\n{textwrap.indent(tactic, ' ' * depth)}"
    else:
        text = f"{found.proof_opening} {tactic}"
    return Replacement(start, end, text.replace("\n", lines.newline))


def helpers_edit(lines: Lines, helpers: str) -> Replacement:
    """Copies the helpers below the file's imports, in a section that keeps their `open`s to themselves."""
    file, tokens = Tokens(lines.text), Tokens(helpers)
    (end, _), (its_end, modules) = _header(file), _header(tokens)
    forms = ["public import", "public meta import"] if file.token(0) == "module" else ["import"]
    imports = "".join(f"\n{form} {module}" for module in modules for form in forms)
    closing = "".join(f"\nend {scope.name}".rstrip() for scope in reversed(Scopes(tokens).stack))
    text = f"{imports}\n\n{_COPY_MARK}\nsection\n{helpers[its_end:].strip()}{closing}"
    text = f"{text}\n" if end else f"{text.lstrip()}\n\n"
    return Replacement(end, end, text.replace("\n", lines.newline))


def _header(tokens: Tokens) -> tuple[int, list[str]]:
    """The offset at which it ends, and the modules that it imports."""
    end, index, modules = 0, 0, []
    while (word := tokens.token(index)) in ("module", "prelude", "public", "meta", "import"):
        if word == "import":
            index += 2 if tokens.token(index + 1) == "all" else 1
            modules.append(tokens.written(index))
        if word not in ("public", "meta") and tokens.token(index):
            end = tokens.end(index)
        index += 1
    return end, modules
