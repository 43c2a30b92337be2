"""The language server as a process, spoken to in plain JSON."""

import json
import subprocess
import threading
from queue import Queue
from urllib.parse import unquote


class Conversation:
    def __init__(self, command):
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        self.process, self.arrived = subprocess.Popen(command, **pipes), Queue()
        self.count, self.diagnostics = 0, {}
        threading.Thread(target=self.listen, daemon=True).start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()

    def listen(self):
        for line in self.process.stdout:
            if line.startswith(b"Content-Length"):
                length = int(line.split()[1])
            elif line == b"\r\n":
                self.arrived.put(json.loads(self.process.stdout.read(length)))

    def tell(self, method, params=None, **more):
        message = {"jsonrpc": "2.0", "method": method, **more}
        body = json.dumps(message | ({} if params is None else {"params": params})).encode()
        self.process.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.process.stdin.flush()

    def ask(self, method, params=None):
        """Return the result, or the error."""
        self.count += 1
        self.tell(method, params, id=self.count)
        while (message := self.arrived.get(timeout=120)).get("id") != self.count:
            assert message["method"] == "textDocument/publishDiagnostics", message
            self.diagnostics[file_of(message["params"]["uri"])] = message["params"]["diagnostics"]
        return message["error"] if "error" in message else message["result"]

    def open(self, uri, text):
        item = {"uri": uri, "languageId": "blitzbasic", "version": 1, "text": text}
        self.tell("textDocument/didOpen", {"textDocument": item})
        return {"textDocument": {"uri": uri}}

    def problems(self, uri):
        self.ask("workspace/symbol", {"query": ""})  # which waits for the analysis
        return [each["message"] for each in self.diagnostics[file_of(uri)]]

    def end(self):
        """Return the exit status, and what went to stderr."""
        self.tell("exit")
        return self.process.wait(120), self.process.stderr.read()


def file_of(uri):
    """Editors take all spellings of a URI for one file."""
    return unquote(uri).lower()
