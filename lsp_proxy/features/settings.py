"""Settings: given in the handshake, sent as they change, or fetched from an editor that offers them."""

import asyncio

from lsprotocol import types

from lsp_proxy.editor import SECTIONS, our_settings
from lsp_proxy.relay.wire import Json
from lsp_proxy.server.state import DmiServer


def register(server: DmiServer) -> None:
    given: Json = {}
    fetched: Json = {}
    fetching: asyncio.Task[None] | None = None

    def give(values: Json) -> None:
        given.update(values)
        for name in values:
            fetched.pop(name, None)
        _apply(server, values)

    async def fetch() -> None:
        scope = server.editor.root.absolute().as_uri() if server.editor.root else None
        items = [types.ConfigurationItem(scope, section) for section in SECTIONS]
        answer = await server.ask(types.WORKSPACE_CONFIGURATION, types.ConfigurationParams(items))
        if not isinstance(answer, list):
            return
        values = our_settings(dict(zip(SECTIONS, answer, strict=False)))
        dropped = {name: given.get(name) for name in fetched if name not in values}
        new = {name: value for name, value in values.items() if (given | fetched).get(name) != value}
        fetched.clear()
        fetched.update(values)
        _apply(server, dropped | new)

    def fetch_if_offered() -> None:
        nonlocal fetching
        if server.editor.supports("workspace.configuration"):
            if fetching:
                fetching.cancel()
            fetching = server.fetching_settings = server.spawn(fetch())

    @server.feature(types.INITIALIZE)
    def initialize(params: types.InitializeParams) -> None:
        give(server.editor.options)

    @server.feature(types.INITIALIZED)
    def initialized(params: types.InitializedParams) -> None:
        server.initialized.set()
        fetch_if_offered()
        # Some editors announce a change only to a server that has registered for it.
        if server.editor.supports("workspace.didChangeConfiguration.dynamicRegistration"):
            registration = types.Registration("dmi-settings", types.WORKSPACE_DID_CHANGE_CONFIGURATION)
            server.request(types.CLIENT_REGISTER_CAPABILITY, types.RegistrationParams([registration]))

    @server.feature(types.WORKSPACE_DID_CHANGE_CONFIGURATION)
    def changed(params: types.DidChangeConfigurationParams) -> None:
        give(our_settings(params.settings))
        fetch_if_offered()


def _apply(server: DmiServer, values: Json) -> None:
    before = server.settings
    server.settings, complaints = before.updated(values)
    for complaint in complaints:
        server.tell(complaint, types.MessageType.Warning)
    if server.settings.submission_patterns != before.submission_patterns:
        server.on_new_patterns()
