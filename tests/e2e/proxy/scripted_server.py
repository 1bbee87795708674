"""A server for what Lean cannot be made to do: show the bytes it got, flood, stall and misbehave."""

import json
import os
import sys
import time


def send(body):
    if not isinstance(body, bytes):
        body = json.dumps({"jsonrpc": "2.0", **body}).encode()
    sys.stdout.buffer.write(b"Content-Length: %d\r\n\r\n%b" % (len(body), body))
    sys.stdout.buffer.flush()


def main():
    seen = []
    while header := sys.stdin.buffer.readline():
        sys.stdin.buffer.readline()
        body = sys.stdin.buffer.read(int(header.split(b":")[1]))
        seen.append(body.decode())
        message = json.loads(body)
        params = message.get("params")
        match message.get("method"):
            case "initialize":
                send({"id": message["id"], "result": {"capabilities": {"hoverProvider": True}}})
            case "seen":
                send({"id": message["id"], "result": seen[:-1]})
            case "say":
                send(params["body"].encode())
            case "flood":
                for number in range(params["count"]):
                    send({"method": "drop", "params": {"number": number, "filling": "x" * params["size"]}})
            case "stall":
                time.sleep(600)
            case "break off":
                os.write(1, b'Content-Length: 500\r\n\r\n{"id":')
                sys.exit("out of luck")
            case "close output":
                os.close(1)
                time.sleep(600)
            case "print":
                os.write(1, b"a banner, not a frame\n")


if __name__ == "__main__":
    main()
