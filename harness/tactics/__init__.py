"""The tactics that ship with dmi-lean."""

from pathlib import Path

SHIPPED = ("baseline", "chain", "champion")


def shipped_tactic(name: str) -> str:
    return Path(__file__).with_name(f"{name}.lean").read_text(encoding="utf-8")
