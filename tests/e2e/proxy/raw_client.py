"""A small LSP client that keeps every byte it gets, for tests of transparency and for benchmarks."""

import itertools
import json
import os
import re
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

import psutil

PROXY = [sys.executable, "-m", "lsp_proxy"]
TIMEOUT = float(os.environ.get("DMI_LEAN_TEST_PATIENCE", "120"))
PUBLISH = "textDocument/publishDiagnostics"

_HEADER = re.compile(rb"Content-Length: (\d+)\r\n")
_LEAN_REPLY = re.compile(rb'\{"id":(\d+),"jsonrpc":"2.0","result":')


def frame(body):
    if not isinstance(body, bytes):
        body = json.dumps({"jsonrpc": "2.0", **body}, ensure_ascii=False).encode()
    return b"Content-Length: %d\r\n\r\n%b" % (len(body), body)


def at(uri, line, character):
    return {"textDocument": {"uri": uri}, "position": {"line": line, "character": character}}


def span(line, character, end_line, end_character):
    return {
        "start": {"line": line, "character": character},
        "end": {"line": end_line, "character": end_character},
    }


def on_screen(publications, uri):
    """What an editor would be showing, top to bottom. Lean reports declarations as they happen to finish."""
    shown = []
    for batch in publications:
        if batch["uri"] == uri:
            shown = (shown if batch.get("isIncremental") else []) + batch["diagnostics"]
    return sorted(shown, key=lambda it: (it["range"]["start"]["line"], it["range"]["start"]["character"]))


def is_running(process):
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def eventually(condition):
    deadline = time.monotonic() + TIMEOUT
    while not (value := condition()):
        assert time.monotonic() < deadline, "the condition never held"
        time.sleep(0.05)
    return value


@dataclass
class Refusal:
    """An answer that is sent as an error."""

    code: int


class Message:
    """Parsed only on demand, so that timing a large reply does not time the parser."""

    def __init__(self, body):
        self.body = body
        self.arrived = time.perf_counter()
        if reply := _LEAN_REPLY.match(body):
            self.id, self.method = int(reply[1]), None
        else:
            self.id, self.method = self.json.get("id"), self.json.get("method")

    @cached_property
    def json(self):
        return json.loads(self.body)


class RawClient:
    def __init__(self, command=PROXY, *, cwd=None, env=None):
        self.messages = []
        self.answers = {}
        """By method, a function from the server's request to our result; None leaves it unanswered."""
        self.reading = threading.Event()
        self.reading.set()
        self.versions = {}
        self._replies = {}
        self._ids = itertools.count(1)
        self._arrival = threading.Condition()
        self._writing = threading.Lock()
        self._ended = False
        self._stderr = tempfile.TemporaryFile()  # noqa: SIM115
        environment = {
            key: value for key, value in {**os.environ, **(env or {})}.items() if value is not None
        }
        self.process = subprocess.Popen(
            command,
            cwd=cwd,
            env=environment,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._stderr,
        )
        threading.Thread(target=self._read, daemon=True).start()

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.close()

    def close(self):
        self.reading.set()
        with suppress(OSError):
            self.process.stdin.close()
        try:
            self.process.wait(30)
        finally:
            self.process.kill()

    def write(self, data):
        with self._writing:
            self.process.stdin.write(data)
            self.process.stdin.flush()

    def notify(self, method, params):
        self.write(frame({"method": method, "params": params}))

    def ask(self, method, params):
        """Send a request and give its id."""
        request_id = next(self._ids)
        self.write(frame({"id": request_id, "method": method, "params": params}))
        return request_id

    def reply(self, request_id):
        return self.wait(lambda: self._replies.get(request_id))

    def is_answered(self, request_id):
        return request_id in self._replies

    def result(self, request_id):
        reply = self.reply(request_id).json
        assert "error" not in reply, reply
        return reply["result"]

    def request(self, method, params):
        return self.result(self.ask(method, params))

    def timed(self, method, params):
        """The seconds until the reply's last byte, and the reply. It is not kept."""
        started = time.perf_counter()
        reply = self.reply(self.ask(method, params))
        with self._arrival:
            del self._replies[reply.id]
            self.messages.remove(reply)
        return reply.arrived - started, reply

    def wait(self, condition):
        """Until a message makes the condition true."""
        with self._arrival:
            self._arrival.wait_for(lambda: condition() or self._ended, TIMEOUT)
            value = condition()
        assert value, f"never came; the last were {[m.body[:300] for m in self.messages[-5:]]} {self.stderr}"
        return value

    def received(self, method):
        return [message.json.get("params") for message in list(self.messages) if message.method == method]

    def initialize(self, root, capabilities=None, options=None):
        params = {
            "processId": os.getpid(),
            "rootUri": root and root.as_uri(),
            "capabilities": capabilities or {},
        }
        result = self.request("initialize", {**params, "initializationOptions": options})
        self.notify("initialized", {})
        return result

    def open(self, path, text, **extra):
        uri = path.as_uri()
        self.versions[uri] = 1
        item = {"uri": uri, "languageId": "lean4", "version": 1, "text": text}
        self.notify("textDocument/didOpen", {"textDocument": item, **extra})
        return uri

    def change(self, uri, text, where=None):
        self.versions[uri] += 1
        change = {"text": text, "range": where} if where else {"text": text}
        document = {"uri": uri, "version": self.versions[uri]}
        self.notify("textDocument/didChange", {"textDocument": document, "contentChanges": [change]})

    def save(self, uri):
        self.notify("textDocument/didSave", {"textDocument": {"uri": uri}})

    def close_document(self, uri):
        self.notify("textDocument/didClose", {"textDocument": {"uri": uri}})

    def elaborated(self, uri):
        self.request("textDocument/waitForDiagnostics", {"uri": uri, "version": self.versions[uri]})

    def start_command(self, name, **arguments):
        return self.ask("workspace/executeCommand", {"command": name, "arguments": [arguments]})

    def command(self, name, **arguments):
        return self.result(self.start_command(name, **arguments))

    def lenses(self, uri):
        found = self.request("textDocument/codeLens", {"textDocument": {"uri": uri}})
        return [lens["command"]["title"] for lens in found]

    def told(self):
        return [params["message"] for params in self.received("window/showMessage")]

    def diagnostics(self, uri):
        return on_screen(self.received(PUBLISH), uri)

    def codes(self, uri):
        return [item["code"] for item in self.diagnostics(uri) if item.get("source") == "dmi"]

    def descendants(self):
        return psutil.Process(self.process.pid).children(recursive=True)

    def shut_down(self):
        """Gives the exit status."""
        self.write(frame({"id": "last", "method": "shutdown"}))
        assert self.result("last") is None
        self.write(frame({"method": "exit"}))
        return self.process.wait(TIMEOUT)

    @property
    def stderr(self):
        self._stderr.seek(0)
        return self._stderr.read().decode(errors="replace")

    def _read(self):
        try:
            with self.process.stdout as output:
                while self.reading.wait() and (line := output.readline()):
                    header = _HEADER.fullmatch(line)
                    assert header and output.readline() == b"\r\n", f"not a frame: {line!r}"
                    self._receive(Message(output.read(int(header[1]))))
        finally:
            with self._arrival:
                self._ended = True
                self._arrival.notify_all()

    def _receive(self, message):
        with self._arrival:
            self.messages.append(message)
            if message.method is None:
                self._replies[message.id] = message
            self._arrival.notify_all()
        answer = self.answers.get(message.method, lambda params: None)
        if message.method and message.id is not None and answer:
            result = answer(message.json.get("params"))
            refused = isinstance(result, Refusal)
            outcome = {"error": {"code": result.code, "message": "No."}} if refused else {"result": result}
            with suppress(OSError, ValueError):
                self.write(frame({"id": message.id, **outcome}))
