"""What our HTML pages share: each is one file that needs nothing else, and users' text in it stays text."""

from html import escape
from importlib import metadata, resources

import msgspec

from harness.render.escaping import visible

_ASSETS = resources.files("harness.render") / "assets"
_POLICY = "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'"


class Page:
    """The frame of one command's page, with its style and script from `assets`."""

    def __init__(self, command: str) -> None:
        self._command = command
        self.start = f'<!doctype html>\n<meta name="generator" content="dmi-lean {command}">\n'
        """By this we know a page of ours, which a later one may replace."""

    def opening(self, title: str) -> str:
        return f"""{self.start}<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{_POLICY}">
<title>{as_text(title)}</title>
<style>{self._asset("css")}</style>
<h1>{as_text(title)}</h1>"""

    def closing(self) -> str:
        library = (resources.files("plotly") / "package_data" / "plotly.min.js").read_text("utf-8")
        licence = metadata.distribution("plotly").read_text("licenses/LICENSE.txt") or ""
        return f"""<details><summary>The graph is drawn by plotly.js, under the MIT licence</summary>
<pre>{as_text(licence)}</pre></details>
<script>{library}</script>
<script>{self._asset("js")}</script>
</html>
"""

    def _asset(self, suffix: str) -> str:
        return (_ASSETS / f"{self._command}.{suffix}").read_text("utf-8")


def as_text(text: str) -> str:
    lines = text.encode(errors="replace").decode().replace("\r\n", "\n").split("\n")
    return escape("\n".join(map(visible, lines)))


def as_json(value: object) -> str:
    """For a `script` element, which a `<` could end."""
    return msgspec.json.encode(value).decode().replace("<", "\\u003c")
