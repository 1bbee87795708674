"""The messages of a `sorry` that is not proved."""

from collections.abc import Iterable, Sequence

from harness.prove.protocol import Refuted

DATA = "It stands for data, not for a proof, and was left alone."


def refutation(found: Refuted, *, is_step: bool) -> str:
    said = f"{'This step' if is_step else 'The statement'} is false{_at(found.values)}"
    said += f": {found.explanation.rstrip('.')}." if found.explanation else "."
    if found.statement_values is not None:
        return f"{said} So is the whole statement{_at(found.statement_values)}."
    return f"{said} No test refutes the whole statement." if is_step else said


def blocked(names: Sequence[str]) -> str:
    return (
        f"It has a proof through {', '.join(names)}, which {'is' if len(names) == 1 else 'are'} not proved."
    )


def _at(values: Iterable[tuple[str, str]]) -> str:
    listed = ", ".join(f"{name} = {value}" for name, value in values)
    return listed and f" for {listed}"
