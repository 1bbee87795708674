"""What the editor said about itself in `initialize`."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from lsp_proxy.relay import wire
from lsp_proxy.relay.wire import Json
from lsp_proxy.uris import workspace_root

SECTIONS = ("dmi-lean", "dmi")
"""Where our settings may be, besides the top level. A later section wins."""


@dataclass
class Editor:
    capabilities: Any = None
    root: Path | None = None
    pid: int | None = None
    options: Json = field(default_factory=dict)

    def read(self, initialize_params: Any) -> None:
        self.capabilities = wire.field(initialize_params, "capabilities")
        self.root = workspace_root(initialize_params)
        self.pid = pid if isinstance(pid := wire.field(initialize_params, "processId"), int) else None
        self.options = our_settings(wire.field(initialize_params, "initializationOptions"))

    @property
    def wants_status(self) -> bool:
        return self.options.get("status") is True

    @property
    def guards_edits(self) -> bool:
        """It refuses a `workspace/applyEdit` for another version, but not a code action's own edit."""
        return self.options.get("guardsEdits") is True

    @property
    def report_command(self) -> str | None:
        """The editor's own command that shows the report."""
        return command if isinstance(command := self.options.get("reportCommand"), str) else None

    def supports(self, capability: str) -> bool:
        """Takes a dotted path, such as `window.workDoneProgress`."""
        value = wire.field(self.capabilities, *capability.split("."))
        return value is not None and value is not False

    def lists(self, capability: str, item: object) -> bool:
        """Whether the list at this dotted path holds the item."""
        value = wire.field(self.capabilities, *capability.split("."))
        return isinstance(value, list) and item in value


def our_settings(settings: Any) -> Json:
    """Editors differ in whether they put a server's settings in a section."""
    values: Json = {}
    for layer in (settings, *(wire.field(settings, section) for section in SECTIONS)):
        values |= layer if isinstance(layer, dict) else {}
    return values
