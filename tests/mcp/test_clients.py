"""What clients differ in: the schemas that they take, the arguments that they send, and their variables."""

import json
import os
import re
import tomllib
from pathlib import Path

import pytest

from tests.mcp.agent import connected
from tests.service.support import tactic

pytestmark = pytest.mark.xdist_group("agent")
OMEGA, INVALID = tactic("omega"), tactic("sorry")
MANUAL = (Path(__file__).parents[2] / "docs" / "agents.md").read_text("utf-8")


def parameters(schema):
    for it in [*schema.get("properties", {}).values(), *filter(None, [schema.get("items")])]:
        yield it
        yield from parameters(it)


def test_each_parameter_has_one_plain_type(agent):
    for tool in agent.ask("listTools")["tools"]:
        # Codex drops the descriptions from a larger schema.
        assert len(json.dumps(tool["inputSchema"])) < 4000
        assert f"| `{tool['name']}` |" in MANUAL
        for it in parameters(tool["inputSchema"]):
            assert it["type"] in ("string", "integer", "number", "boolean", "array", "object")
            assert not it.keys() & {"anyOf", "oneOf", "$ref"} and it.get("default", 0) is not None


@pytest.mark.parametrize(
    ("tool", "sent", "meant"),
    [
        ("goals", {"seed": "3", "count": 4.0, "max_bytes": "6000"}, {"seed": 3, "count": 4}),
        ("goals", {"seeds": 3, "count": 2, "problems": "", "tier": None}, {"seeds": "3", "count": 2}),
        ("goals", {"families": '["list", "arith"]', "goals": None}, {"families": ["list", "arith"]}),
        ("goals", {"families": "list", "goals": "null", "seed": "null"}, {"families": ["list"]}),
        (
            "try",
            {"tactics": "omega", "count": "2", "only_open": "false", "goal_timeout": "60", "helpers": None},
            {"tactics": ["omega"], "count": 2},
        ),
        (
            "compare",
            {"a": json.dumps({"source": OMEGA}), "b": {"source": OMEGA, "path": None}, "count": 2},
            {"a": {"source": OMEGA}, "b": {"source": OMEGA}, "count": 2},
        ),
    ],
)
def test_arguments_are_read_as_they_were_meant(agent, tool, sent, meant):
    first, second = (agent.call(tool, **it).json for it in (sent, meant))
    counts = re.compile(r'(?<=eartbeats": )\d+')
    assert counts.sub("", json.dumps(first)) == counts.sub("", json.dumps(second))


ERRORS = [
    ("check", {}, "either `source`"),
    ("score", {"source": OMEGA, "path": "a"}, "either `source`"),
    ("score", {"path": "missing.lean"}, "missing.lean"),
    ("score", {"path": "a\0"}, "not a path"),
    ("score", {"source": OMEGA, "seed": "one"}, "seed"),
    ("score", {"source": OMEGA, "sead": 2}, "sead"),
    ("score", {"source": OMEGA, "x" * 9000: 2}, "This tool takes"),
    ("score", {"source": OMEGA, "seeds": "9-1"}, "backwards"),
    *((tool, {"source": INVALID}, "1:40: error [sorry]") for tool in ("score", "explain", "profile")),
    ("compare", {"a": {"source": OMEGA}, "b": {"source": INVALID}}, "[sorry]"),
    ("compare", {"a": "tactic.lean", "b": {"source": OMEGA}}, "Expected `object`"),
    ("try", {"tactics": []}, "from 1 to"),
    ("try", {"tactics": None}, "missing required field `tactics`"),
    ("try", {"tactics": ["omega"], "path": "missing.lean"}, "missing.lean"),
    ("goals", {"goals": ["nothing"]}, "no goal nothing"),
    ("ready", {"path": "missing"}, "does not exist"),
    ("bench", {"path": "missing.lean", "tactics": ["omega"]}, "missing.lean"),
    ("profile", {"source": OMEGA, "on": "A.lean"}, "both `on` and `tactic`"),
    ("prove", {}, "either `path`"),
    ("prove", {"path": "missing.lean"}, "missing.lean"),
    ("prove", {"source": "example : True := sorry", "timeout": 0}, "above 0"),
    ("holes", {"path": "missing"}, "not a folder"),
    ("submit", {}, "no tool submit"),
]


@pytest.mark.parametrize(("tool", "arguments", "cause"), ERRORS)
def test_an_error_reaches_the_agent_with_its_cause(agent, tool, arguments, cause):
    assert cause in agent.error(tool, **arguments)


def test_the_newer_sdk_gets_answers_and_errors_from_a_server_without_lean(lean, tmp_path):
    with connected(tmp_path, 2, os.environ | {"DMI_LEAN_BIN": "missing"}) as agent:
        assert "DMI_LEAN_BIN" in agent.error("score", source=OMEGA)
        assert "[sorry]" in agent.error("score", source=INVALID)
        assert agent.call("check", source=OMEGA).json["valid"]
        assert agent.call("goals", count=400).json["omitted"]["goals"] > 300


def test_the_manuals_entry_for_codex_passes_on_each_of_our_variables():
    [entry] = tomllib.loads(re.search(r"```toml\n(.*?)```", MANUAL, re.DOTALL)[1])["mcp_servers"].values()
    sources = (Path(__file__).parents[2] / "harness").rglob("*.py")
    read = {name for it in sources for name in re.findall(r'"(DMI_LEAN_[A-Z]+)"', it.read_text("utf-8"))}
    assert "DMI_LEAN_BIN" in read and read <= set(entry["env_vars"])
