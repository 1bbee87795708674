"""Users' text in the editor's labels and messages."""


def single_line(text: str) -> str:
    """Control characters become spaces, so that an id or a message cannot draw a line of its own."""
    return " ".join("".join(it if it.isprintable() else " " for it in text).split())
