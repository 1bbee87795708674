"""What the editor said about itself."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from lsp_proxy.relay import wire


@dataclass
class Editor:
    capabilities: Any = None
    root: Path | None = None
    wants_status: bool = False
    report_command: str | None = None
    """The editor's own command that shows the report."""

    def supports(self, capability: str) -> bool:
        """Takes a dotted path, such as `window.workDoneProgress`."""
        value = wire.field(self.capabilities, *capability.split("."))
        return value is not None and value is not False
