"""Mark a `tactic.lean` while the features are still loading. The rules need neither pygls nor the engine."""

import asyncio
from typing import Any

from harness.goals.definitions import generator_names
from harness.profiles.challenge import SUBMISSION_FILE
from harness.rules import Finding, check
from harness.text.lines import Lines
from lsp_proxy.relay.router import Relay
from lsp_proxy.relay.wire import Json
from lsp_proxy.uris import path_of

SEVERITIES = {"error": 1, "warning": 2, "information": 3}
_LOOK_SECONDS = 0.01


async def mark_until(loading: "asyncio.Future[Any]", relay: Relay) -> None:
    """The features replace the marks as they catch up."""
    checked: dict[str, str] = {}
    while not loading.done():
        for uri, document in relay.documents.copy().items():
            if checked.get(uri) != document.text and (path := path_of(uri)) and path.name == SUBMISSION_FILE:
                checked[uri], lines = document.text, Lines(document.text)
                findings = check(document.text, goal_names=generator_names()).findings
                relay.set_diagnostics(uri, [_diagnostic(finding, lines) for finding in findings])
        await asyncio.wait([loading], timeout=_LOOK_SECONDS)


def _diagnostic(finding: Finding, lines: Lines) -> Json:
    start, end = (
        {"line": line, "character": character}
        for line, character in map(lines.to_utf16, lines.offsets(finding.span))
    )
    return {
        "range": {"start": start, "end": end},
        "message": finding.message,
        "severity": SEVERITIES[finding.severity],
        "code": finding.code,
        "source": "dmi",
    }
