"""The goals of the live tests, and what an editor would see of them."""

from tests.e2e.proxy.raw_client import span

GOALS = [
    {"id": "same", "family": "arith", "sig": "(n : Nat) : n = n"},
    {"id": "parity", "family": "modular", "sig": "(n : Nat) (h : n % 4 = 1) : n % 2 = 1"},
    {"id": "nil", "family": "list", "sig": "(xs : List Nat) : xs ++ [] = xs"},
    {
        "id": "twice",
        "family": "recursive",
        "sig": "(n : Nat) : dbl n = 2 * n",
        "preamble": "def dbl : Nat → Nat\n  | 0 => 0\n  | n + 1 => dbl n + 2",
    },
]
BRANCHY = """\
macro "dmi_auto" : tactic => `(tactic| first
  | (simp; done)
  | fail "never"
  | rfl
  | omega)
"""


def configure(client, **settings):
    client.notify("workspace/didChangeConfiguration", {"settings": {"dmi": settings}})


def statuses(client, uri):
    return [status for status in client.received("dmi/status") if status["uri"] == uri]


def settles(client, uri, state):
    client.lenses(uri)
    client.wait(lambda: statuses(client, uri)[-1]["state"] == state)
    return statuses(client, uri)[-1]


def hints(client, uri):
    return client.request(
        "textDocument/inlayHint", {"textDocument": {"uri": uri}, "range": span(0, 0, 99, 0)}
    )


def actions(client, uri, where):
    params = {"textDocument": {"uri": uri}, "range": where, "context": {"diagnostics": []}}
    return {action["title"]: action for action in client.request("textDocument/codeAction", params)}
