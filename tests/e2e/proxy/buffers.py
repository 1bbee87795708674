"""A buffer that takes the server's edits, as an editor's does."""

from harness.text.lines import Lines
from tests.e2e.proxy.raw_client import span
from tests.e2e.proxy.samples import LITERALS

CAPABILITIES = {"textDocument": LITERALS, "workspace": {"applyEdit": True}}


class Buffer:
    def __init__(self, client, path, text):
        self.client, self.text = client, text
        self.uri = client.open(path, text)

    def type(self, text):
        self.text = text
        self.client.change(self.uri, text)

    def lenses(self):
        """By line, from 0. Of two on one line, the last."""
        found = self.client.request("textDocument/codeLens", {"textDocument": {"uri": self.uri}})
        return {it["range"]["start"]["line"]: it["command"] for it in found}

    def actions(self, line, character=0):
        where = span(line, character, line, character)
        asked = {"textDocument": {"uri": self.uri}, "range": where, "context": {"diagnostics": []}}
        return self.client.request("textDocument/codeAction", asked)

    def marks(self):
        self.lenses()
        ours = [it for it in self.client.diagnostics(self.uri) if it.get("source") == "dmi"]
        return {it["range"]["start"]["line"]: it for it in ours}

    def click(self, command, times=1):
        """Gives the errors' messages."""
        self.client.answers["workspace/applyEdit"] = self._apply
        clicks = [
            self.client.start_command(command["command"], **command["arguments"][0]) for _ in range(times)
        ]
        replies = [self.client.reply(it).json for it in clicks]
        return [it["error"]["message"] for it in replies if "error" in it]

    def _apply(self, params):
        lines, text = Lines(self.text), self.text
        for edit in reversed(params["edit"]["changes"][self.uri]):
            start, end = (lines.from_utf16(**edit["range"][it]) for it in ("start", "end"))
            text = text[:start] + edit["newText"] + text[end:]
        self.type(text)
        return {"applied": True}
