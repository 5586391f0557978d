"""A client of the Language Server Protocol that waits for each answer."""

import json
import queue
import subprocess
import threading
from collections.abc import Callable
from pathlib import Path
from typing import IO, Any, Self

Json = dict[str, Any]

# Only ends a server that hangs.
PATIENCE_SECONDS = 300

CAPABILITIES = {
    "textDocument": {
        "publishDiagnostics": {"relatedInformation": True},
        "codeAction": {"codeActionLiteralSupport": {}},
    }
}


class Client:
    """One server, for the length of a `with` block."""

    def __init__(self, command: list[str], root: Path) -> None:
        self.server = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, cwd=root
        )
        self._messages: queue.Queue[Json | None] = queue.Queue()
        self._count = 0
        self._reader = threading.Thread(
            target=self._read, args=[self.server.stdout], daemon=True
        )
        self._reader.start()
        self.request(
            "initialize", {"rootUri": root.as_uri(), "capabilities": CAPABILITIES}
        )
        self._send({"method": "initialized", "params": {}})

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.server.kill()
        self._reader.join()
        self.server.communicate()

    def request(self, method: str, parameters: Json) -> Any:
        number = self._next_number()
        self._send({"id": number, "method": method, "params": parameters})
        answer = self._wait(lambda each: each.get("id") == number)
        if "error" in answer:
            raise RuntimeError(f"{method}: {answer['error']}")
        return answer["result"]

    def open(self, file: Path, text: str) -> list[Json]:
        """Returns the file's diagnostics."""
        document = {"languageId": "cuda", "text": text}
        return self._update("didOpen", file, document, {})

    def edit(self, file: Path, text: str) -> list[Json]:
        """Replaces the text without saving it, and returns the diagnostics."""
        return self._update("didChange", file, {}, {"contentChanges": [{"text": text}]})

    def next_diagnostics(self, file: Path, version: int = 0) -> list[Json]:
        message = self._wait(
            lambda each: (
                each.get("method") == "textDocument/publishDiagnostics"
                and each["params"]["uri"] == file.as_uri()
                and each["params"].get("version", 0) >= version
            )
        )
        return list(message["params"]["diagnostics"])

    def _update(
        self, method: str, file: Path, document: Json, rest: Json
    ) -> list[Json]:
        version = self._next_number()
        document |= {"uri": file.as_uri(), "version": version}
        self._send(
            {
                "method": f"textDocument/{method}",
                "params": {"textDocument": document, **rest},
            }
        )
        return self.next_diagnostics(file, version)

    def _next_number(self) -> int:
        self._count += 1
        return self._count

    def _send(self, message: Json) -> None:
        body = json.dumps({"jsonrpc": "2.0", **message}).encode()
        assert self.server.stdin
        self.server.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.server.stdin.flush()

    def _read(self, stream: IO[bytes]) -> None:
        while header := stream.readline():
            stream.readline()
            self._messages.put(json.loads(stream.read(int(header.split(b":")[1]))))
        self._messages.put(None)

    def _wait(self, wanted: Callable[[Json], bool]) -> Json:
        while message := self._messages.get(timeout=PATIENCE_SECONDS):
            if wanted(message):
                return message
        raise RuntimeError(f"the server ended with status {self.server.wait()}")
