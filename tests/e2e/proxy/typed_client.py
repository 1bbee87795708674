"""pytest-lsp's client, taught Lean's dialect."""

import asyncio
import os

import pytest_lsp
from lsprotocol import types
from lsprotocol.converters import get_converter
from pytest_lsp.client import register_lsp_features
from pytest_lsp.protocol import LanguageClientProtocol

from tests.e2e.proxy.raw_client import PUBLISH, TIMEOUT, on_screen

_FROM_LEAN = [
    "$/lean/fileProgress",
    types.CLIENT_REGISTER_CAPABILITY,
    types.WORKSPACE_INLAY_HINT_REFRESH,
    types.WORKSPACE_SEMANTIC_TOKENS_REFRESH,
]


class _Protocol(LanguageClientProtocol):
    def get_message_type(self, method):
        # The typed `initialize` has no room for Lean's capabilities.
        return None if method == types.INITIALIZE else super().get_message_type(method)

    def structure_message(self, data):
        if "jsonrpc" in data and "method" in data:
            self._server.heard.append(data)
        return super().structure_message(data)


class TypedClient(pytest_lsp.LanguageClient):
    def __init__(self):
        super().__init__(converter_factory=get_converter, protocol_cls=_Protocol)
        self.heard = []
        self.versions = {}
        register_lsp_features(self)
        for method in [*_FROM_LEAN, types.WORKSPACE_CODE_LENS_REFRESH]:
            self.feature(method)(lambda params: None)

    @property
    def process(self):
        return self._server

    async def begin(self, root, profile, lean_capabilities):
        self.root = root
        self.capabilities = pytest_lsp.client_capabilities(profile)
        capabilities = {**get_converter().unstructure(self.capabilities), **lean_capabilities}
        params = {"processId": os.getpid(), "rootUri": root.as_uri(), "capabilities": capabilities}
        options = {"dmi": {"explainAfterScore": False}}
        self.greeting = await self.ask(types.INITIALIZE, {**params, "initializationOptions": options})
        self.initialized(types.InitializedParams())

    def ask(self, method, params):
        return asyncio.wrap_future(self.protocol.send_request(method, params))

    def open(self, name, text):
        uri = (self.root / name).as_uri()
        self.versions[uri] = 1
        self.text_document_did_open(
            types.DidOpenTextDocumentParams(types.TextDocumentItem(uri, "lean4", 1, text))
        )
        return uri

    def insert(self, uri, line, character, text):
        self.versions[uri] += 1
        position = types.Position(line, character)
        change = types.TextDocumentContentChangePartial(range=types.Range(position, position), text=text)
        document = types.VersionedTextDocumentIdentifier(version=self.versions[uri], uri=uri)
        self.text_document_did_change(types.DidChangeTextDocumentParams(document, [change]))

    def close(self, uri):
        del self.versions[uri]
        self.text_document_did_close(types.DidCloseTextDocumentParams(types.TextDocumentIdentifier(uri)))

    async def settled(self, uri):
        """Lean has finished with the document, and so have we."""
        await self.ask("textDocument/waitForDiagnostics", {"uri": uri, "version": self.versions[uri]})

    async def lenses(self, uri):
        return await self.text_document_code_lens_async(
            types.CodeLensParams(types.TextDocumentIdentifier(uri))
        )

    async def hover(self, uri, line, character):
        where = types.HoverParams(types.TextDocumentIdentifier(uri), types.Position(line, character))
        return (await self.text_document_hover_async(where)).contents.value

    def run(self, command, msg_id=None, **arguments):
        params = types.ExecuteCommandParams(command=command, arguments=[arguments])
        return asyncio.wrap_future(
            self.protocol.send_request(types.WORKSPACE_EXECUTE_COMMAND, params, msg_id=msg_id)
        )

    def received(self, method):
        return [message.get("params") for message in self.heard if message["method"] == method]

    def shown(self, uri):
        """The diagnostics on the screen, with Lean's own fields."""
        return on_screen(self.received(PUBLISH), uri)


async def until(condition):
    async with asyncio.timeout(TIMEOUT):
        while not (value := condition()):
            await asyncio.sleep(0.05)
    return value
