"""A Lean file on which the user has asked to try a tactic."""

from dataclasses import dataclass, field, replace

from lsprotocol import types

from harness.render.escaping import visible
from harness.text.lines import Edit, Lines, Replacement, replaced
from harness.text.phrases import one_line
from lsp_proxy.server.document import OpenDocument
from lsp_proxy.server.positions import range_between


@dataclass(frozen=True)
class Mark:
    """A theorem that the tactic closes. Its places are offsets."""

    start: int
    name: tuple[int, int]
    proof: Replacement

    def moved_by(self, edits: list[Replacement]) -> "Mark":
        shift = sum(len(it.new_text) - (it.end - it.start) for it in edits if it.end <= self.start)
        proof = self.proof._replace(start=self.proof.start + shift, end=self.proof.end + shift)
        return replace(
            self, start=self.start + shift, name=(self.name[0] + shift, self.name[1] + shift), proof=proof
        )


@dataclass(eq=False)
class BenchedFile(OpenDocument):
    tactic: str = ""
    marks: list[Mark] = field(default_factory=list)
    helpers: Replacement | None = None
    """Brings in the tactic's definition, while the file lacks it."""
    helpers_name: str = ""

    def edits_for(self, mark: Mark) -> list[Replacement]:
        return [self.helpers, mark.proof] if self.helpers else [mark.proof]

    def offer(self, mark: Mark) -> tuple[str, list[Edit]]:
        """The title and the edits of the action that puts the proof in."""
        title = f"Prove {self.text[slice(*mark.name)]} by `{one_line(self.tactic)}`"
        title += f", and copy {self.helpers_name} into this file" if self.helpers else ""
        return title, [Edit(self.lines.span(it.start, it.end), it.new_text) for it in self.edits_for(mark)]

    def set_text(self, text: str, version: int | None) -> None:
        """Marks outlast the putting in of a proof that we offered, and no other edit."""
        if text != self.text:
            taken = next((it for it in self.marks if replaced(self.text, self.edits_for(it)) == text), None)
            edits = self.edits_for(taken) if taken else []
            self.marks = [it.moved_by(edits) for it in self.marks if taken and it is not taken]
            self.text, self.lines, self.helpers = text, Lines(text), None
        self.version = version

    def diagnostics(self) -> list[types.Diagnostic]:
        message = visible(f"`{one_line(self.tactic)}` closes this.")
        severity = types.DiagnosticSeverity.Information
        return [
            types.Diagnostic(
                range_between(self.lines, *it.name), message, severity, "bench-closes", source="dmi"
            )
            for it in self.marks
        ]
