"""The answer to `initialize`, which does not wait for a Lean that is slow or missing.

Lean's features must still join when it is up. The editor is told of each then, if it accepts that, and is
promised the others at once.
"""

import threading
from collections.abc import Callable
from typing import Any

from lsp_proxy.relay import wire
from lsp_proxy.relay.wire import Json

_PATIENCE_SECONDS = 3.0

_TOKEN_TYPES = """keyword variable property function namespace type class enum interface struct typeParameter
    parameter enumMember event method macro modifier comment string number regexp operator decorator
    leanSorryLike"""
_TOKEN_MODIFIERS = """declaration definition readonly static deprecated abstract async modification
    documentation defaultLibrary"""
_LEGEND = {"tokenModifiers": _TOKEN_MODIFIERS.split(), "tokenTypes": _TOKEN_TYPES.split()}
_CODE_ACTION_KINDS = ["quickfix", "refactor", "source.organizeImports"]

# What Lean 4.33 answers. A test compares it with the real answer.
USUAL_RESULT: Json = {
    "serverInfo": {"name": "Lean 4 Server", "version": "0.3.0"},
    "capabilities": {
        "callHierarchyProvider": True,
        "codeActionProvider": {
            "codeActionKinds": _CODE_ACTION_KINDS,
            "resolveProvider": True,
            "workDoneProgress": False,
        },
        "colorProvider": {"workDoneProgress": False},
        "completionProvider": {"resolveProvider": True, "triggerCharacters": ["."]},
        "declarationProvider": True,
        "definitionProvider": True,
        "documentHighlightProvider": True,
        "documentSymbolProvider": True,
        "experimental": {
            "moduleHierarchyProvider": {},
            "rpcProvider": {"highlightMatchesProvider": {}, "rpcWireFormat": "v1"},
        },
        "foldingRangeProvider": True,
        "hoverProvider": True,
        "inlayHintProvider": {"resolveProvider": False, "workDoneProgress": False},
        "referencesProvider": True,
        "renameProvider": {"prepareProvider": True},
        "semanticTokensProvider": {"full": True, "legend": _LEGEND, "range": True},
        "signatureHelpProvider": {"triggerCharacters": [" "], "workDoneProgress": False},
        "textDocumentSync": {
            "change": 2,
            "openClose": True,
            "save": {"includeText": True},
            "willSave": False,
            "willSaveWaitUntil": False,
        },
        "typeDefinitionProvider": True,
        "workspaceSymbolProvider": True,
    },
}

# For each of the server's capabilities that can come late: the editor's, and the method that registers it.
_REGISTRABLE = {
    **{
        f"{name}Provider": (f"textDocument/{name}", f"textDocument/{name}")
        for name in (
            *("completion", "signatureHelp", "declaration", "definition", "typeDefinition", "references"),
            *("documentHighlight", "documentSymbol", "foldingRange", "rename", "semanticTokens"),
        )
    },
    "callHierarchyProvider": ("textDocument/callHierarchy", "textDocument/prepareCallHierarchy"),
    "workspaceSymbolProvider": ("workspace/symbol", "workspace/symbol"),
}


class Handshake:
    def __init__(
        self, request: Json, ours: Json, send: Callable[[bytes], None], lock: threading.RLock
    ) -> None:
        """`ours` is the features' own result."""
        self._id = request["id"]
        self._editors = wire.field(request, "params", "capabilities")
        self._ours = ours
        self._send = send
        self._lock = lock
        self._answered = False
        self._withheld: list[str] = []
        timer = threading.Timer(_PATIENCE_SECONDS, self.answer_before_lean)
        timer.daemon = True
        timer.start()

    def answer_as_companion(self) -> None:
        self._answer(wire.result(self._id, self._ours))

    def answer_before_lean(self) -> None:
        with self._lock:
            if not self._answered:
                self._withheld = [name for name in _REGISTRABLE if self._can_register(name)]
                promised = {k: v for k, v in USUAL_RESULT["capabilities"].items() if k not in self._withheld}
                self._answer(self._with_ours({**USUAL_RESULT, "capabilities": promised}))

    def lean_answered(self, response: bytes) -> None:
        result = wire.field(wire.decode(response), "result")
        self._answer(self._with_ours(result) if isinstance(result, dict) else response)
        offered = {name: wire.field(result, "capabilities", name) for name in self._withheld}
        self._withheld = []
        if late := [_registration(name, options) for name, options in offered.items() if options]:
            self._send(wire.request("lean", "client/registerCapability", {"registrations": late}))

    def _answer(self, response: bytes) -> None:
        if not self._answered:
            self._answered = True
            self._send(response)

    def _can_register(self, name: str) -> bool:
        return wire.field(self._editors, *_REGISTRABLE[name][0].split("/"), "dynamicRegistration") is True

    def _with_ours(self, leans: Json) -> bytes:
        capabilities = dict(leans.get("capabilities") or {})
        for name, value in self._ours["capabilities"].items():
            if name.endswith("Provider") or name == "textDocumentSync":
                capabilities[name] = capabilities.get(name) or value
        return wire.result(self._id, {**leans, "capabilities": capabilities})


def _registration(name: str, options: Any) -> Json:
    options = {"documentSelector": None, **(options if isinstance(options, dict) else {})}
    return {"id": name, "method": _REGISTRABLE[name][1], "registerOptions": options}
