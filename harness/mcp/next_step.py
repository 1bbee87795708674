"""What an answer tells the agent to do next, as a call that works as it is written."""

import json
from typing import Any

import msgspec

from harness.mcp.fitting import Json, size

_INLINE_BYTES = 260


class NextStep(msgspec.Struct, omit_defaults=True):
    why: str
    tool: str = ""
    arguments: Json = {}
    same: list[str] = []
    """Arguments too long to repeat: pass them as in this call. `b.source` is to be passed as `source`."""

    def __str__(self) -> str:
        if not self.tool:
            return f"Next: {self.why}"
        same = f" and the same {', '.join(f'`{it}`' for it in self.same)}" if self.same else ""
        arguments = json.dumps(self.arguments, ensure_ascii=False)
        return f"Next: {self.why} Call `{self.tool}` with {arguments}{same}."


def advice(why: str) -> NextStep:
    return NextStep(why)


def call_of(tool: str, why: str, given: Json, **new: Any) -> NextStep:
    """A call with arguments that the agent has `given`, by their paths in its own call, and `new` ones."""
    if size(new) > _INLINE_BYTES:
        return NextStep(why)
    names = {path: name for path in given if (name := path.rpartition(".")[2]) not in new}
    inline, same = dict(names), []
    while size({name: given[path] for path, name in inline.items()} | new) > _INLINE_BYTES:
        same.append(max(inline, key=lambda path: size(given[path])))
        del inline[same[-1]]
    return NextStep(why, tool, {name: given[path] for path, name in inline.items()} | new, same)
