"""The messages of the Debug Adapter Protocol."""

import json
from collections.abc import Iterator
from itertools import count
from typing import IO, Any

Message = dict[str, Any]


class RequestError(Exception):
    """Its text is for the programmer."""


def refusal(reason: str) -> Message:
    """Editors show only the error in the body."""
    return {"success": False, "message": reason, "body": {"error": {"id": 1, "format": reason}}}


def messages_from(stream: IO[bytes]) -> Iterator[Message]:
    length = 0
    for line in stream:
        name, _, value = line.partition(b":")
        if name.lower() == b"content-length":
            length = int(value)
        elif length and not line.strip():
            if len(body := stream.read(length)) == length:
                yield json.loads(body.decode(errors="replace"))
            length = 0


class Sender:
    def __init__(self, stream: IO[bytes]) -> None:
        self.stream = stream
        self.numbers = count(1)

    def send(self, kind: str, content: Message, number: int | None = None) -> None:
        body = json.dumps({**content, "type": kind, "seq": number or next(self.numbers)}).encode()
        self.stream.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.stream.flush()
