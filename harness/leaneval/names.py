"""Dotted Lean names."""

from collections.abc import Iterable

from harness.text.lexer import is_plain_name, split_name


def printed(components: Iterable[str]) -> str:
    return ".".join(part if is_plain_name(part) else f"«{part}»" for part in components)


def canonical(name: str) -> str:
    return printed(split_name(name))


def basename(name: str) -> str:
    return printed(split_name(name)[-1:])


def proper_prefixes(name: str) -> list[str]:
    """Shortest first."""
    components = split_name(name)
    return [printed(components[:length]) for length in range(1, len(components))]


def suffixes(name: str) -> list[str]:
    """The name itself comes first."""
    components = split_name(name)
    return [printed(components[start:]) for start in range(len(components))]


def lies_under(name: str, root: str) -> bool:
    """Whether `name` is `root` or below it."""
    components = split_name(root)
    return split_name(name)[: len(components)] == components
