"""An agent that reaches the server through the official TypeScript SDK, as most real ones do."""

import json
import os
import re
import shutil
import subprocess
import sys
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock

from harness.toolchain import cache_folder, conda

SDKS = ["@modelcontextprotocol/sdk@1.32.3", "@modelcontextprotocol/client@2.6.0"]
_STEP = re.compile(r"^Next: .* Call `(\w+)` with (\{.*\})(?: and the same (.*))?\.$", re.MULTILINE)


def install_sdks():
    """Node, and the folder that holds the SDKs. Both are kept between runs."""
    tools = cache_folder() / "test-tools"
    conda.install(["nodejs=22"], tools / "node-22")
    programs = tools / "node-22" / "bin"
    folder = tools / "-".join(["mcp", *(it.rpartition("@")[2] for it in SDKS)])
    with FileLock(f"{folder}.lock"):
        if not (folder / "installed").exists():
            path = os.pathsep.join([str(programs), os.environ["PATH"]])
            command = [
                programs / "npm",
                "install",
                "--prefix",
                folder,
                "--ignore-scripts",
                "--no-audit",
                *SDKS,
            ]
            subprocess.run(command, env=os.environ | {"PATH": path}, check=True)
            (folder / "installed").touch()
    return programs / "node", folder


@contextmanager
def connected(scratch, major=1, environment=None):
    node, sdks = install_sdks()
    (scratch / "node_modules").symlink_to(sdks / "node_modules")
    script = shutil.copy(Path(__file__).with_name("bridge.mjs"), scratch)
    server = {"command": sys.executable, "args": ["-m", "harness.cli", "mcp"]}
    server["env"] = environment or dict(os.environ)
    command = [node, script, str(major), json.dumps(server)]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8") as bridge:
        yield Agent(bridge)


@dataclass
class Answer:
    arguments: dict
    text: str
    json: dict | None

    def steps(self):
        """The calls that the JSON suggests, as (tool, arguments). The text must suggest the same."""
        listed = [
            (it["tool"], it["arguments"], it.get("same", [])) for it in self.json["next"] if "tool" in it
        ]
        written = [
            (tool, json.loads(arguments), re.findall("`(.+?)`", same))
            for tool, arguments, same in _STEP.findall(self.text)
        ]
        longer = [it for it in listed + written if it[1].get("max_bytes") != self.arguments.get("max_bytes")]
        assert [it for it in listed if it not in longer] == [it for it in written if it not in longer]
        calls = listed + [it for it in written if it not in listed]
        return [(tool, arguments | dict(map(self._same, same))) for tool, arguments, same in calls]

    def _same(self, path):
        *outer, name = path.split(".")
        return name, (self.arguments[outer[0]] if outer else self.arguments)[name]


@dataclass
class Agent:
    bridge: subprocess.Popen

    def ask(self, method, params=None):
        print(json.dumps([method, params]), file=self.bridge.stdin, flush=True)
        answer = json.loads(self.bridge.stdout.readline())
        assert "thrown" not in answer, answer["thrown"]
        return answer["result"]

    def call(self, tool, **arguments):
        """Each side of every answer must keep to its size, and say what to do next."""
        answer = self._answer(tool, arguments, is_error=False)
        assert answer.json["next"] and "\nNext: " in answer.text
        return answer

    def error(self, tool, **arguments):
        answer = self._answer(tool, arguments, is_error=True)
        assert answer.json is None and "has a fault" not in answer.text
        return answer.text

    def _answer(self, tool, arguments, is_error):
        result = self.ask("callTool", {"name": tool, "arguments": arguments})
        [content] = result["content"]
        assert result.get("isError", False) == is_error, content["text"]
        answer = Answer(arguments, content["text"], result.get("structuredContent"))
        most = int(arguments.get("max_bytes") or 5000)
        assert max(len(answer.text.encode()), len(json.dumps(answer.json))) <= most
        return answer
