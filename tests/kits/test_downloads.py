"""Fetching the parts of kits, from an index and a channel of our own."""

import fcntl
import io
import os
import pty
import signal
import struct
import subprocess
import sys
import tarfile
import termios
import threading
import time
from contextlib import suppress
from hashlib import sha256
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from importlib import metadata
from zipfile import ZipFile

import pytest

from blitzc.bundle.needs import host_parts
from blitzc.kits import conda, downloads, pins, progress, records, store
from blitzc.kits.pins import Pin

WHEEL, PACKAGE = "toy-1.0-py3-none-any.whl", "linux-64/toy-tool-1.0-0.tar.bz2"
PAYLOAD = os.urandom(600_000)
EITHER = pytest.mark.parametrize("name", ["wheel", "conda"])


def wheel():
    with ZipFile(buffer := io.BytesIO(), "w") as archive:
        archive.writestr("toy/data", PAYLOAD)
        archive.writestr(
            "toy-1.0.dist-info/METADATA", "Metadata-Version: 2.1\nName: toy\nVersion: 1.0\n"
        )
        archive.writestr("toy-1.0.dist-info/WHEEL", "Wheel-Version: 1.0\nTag: py3-none-any\n")
    return buffer.getvalue()


def conda_package():
    files = {
        "toy/data": PAYLOAD,
        "info/paths.json": b'{"paths": [{"_path": "toy/data"}]}',
        "info/licenses/COPYING": b"Do as you like.",
    }
    with tarfile.open(fileobj=(buffer := io.BytesIO()), mode="w:bz2") as archive:
        for name, content in files.items():
            member = tarfile.TarInfo(name)
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))
    return buffer.getvalue()


FILES = {WHEEL: wheel(), PACKAGE: conda_package()}
PARTS = {
    name: [Pin(file, sha256(FILES[file]).hexdigest(), len(FILES[file]))]
    for name, file in {"wheel": WHEEL, "conda": PACKAGE}.items()
}


class Registry(BaseHTTPRequestHandler):
    def do_GET(self):
        server, content = self.server, FILES.get(self.path.removeprefix("/files/"))
        if self.path == "/simple/toy/":
            self.answer(f'<a href="/files/{WHEEL}">{WHEEL}</a>'.encode(), "text/html")
        elif content is None or server.fault == "missing":
            self.send_error(404)
        else:
            server.downloads += 1
            self.answer(content, "application/octet-stream", server.fault)

    def answer(self, content, kind, fault=None):
        self.send_response(200)
        self.send_header("Content-Type", kind)
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        half = len(content) // 2
        with suppress(ConnectionError):
            self.wfile.write(content[:half])
            if fault == "stalled":
                self.server.go_on.wait(60)
            if fault != "cut":
                self.wfile.write(content[half:][::-1] if fault == "damaged" else content[half:])

    def log_message(self, *_):
        pass


@pytest.fixture
def server(tmp_path, monkeypatch):
    with ThreadingHTTPServer(("127.0.0.1", 0), Registry) as server:
        server.fault, server.downloads, server.go_on = None, 0, threading.Event()
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        for variable in [name for name in os.environ if name.startswith("PIP_")]:
            monkeypatch.delenv(variable)
        address = f"http://127.0.0.1:{server.server_port}"
        monkeypatch.setenv("PIP_CONFIG_FILE", os.devnull)
        monkeypatch.setenv("PIP_INDEX_URL", f"{address}/simple")
        monkeypatch.setenv("BLITZLLVM_CONDA_CHANNEL", f"{address}/files")
        monkeypatch.setenv("BLITZLLVM_KITS", str(tmp_path / "kïts here"))
        monkeypatch.setattr(pins, "parts", lambda *_: PARTS)
        progress.QUIET.set(False)
        yield server
        server.go_on.set()
        server.shutdown()


def fetch(name):
    return downloads.part(name, "linux", "x86_64")


def start_fetching(name, *, quiet=False, stderr=subprocess.PIPE):
    script = f"""
from blitzc.kits import downloads, pins, progress
from blitzc.kits.pins import Pin
pins.parts = lambda *_: {PARTS}
progress.QUIET.set({quiet})
print(downloads.part({name!r}, "linux", "x86_64"))"""
    command = [sys.executable, "-c", script]
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=stderr, start_new_session=True)


def folders():
    return [path for path in store.folder().iterdir() if path.is_dir()]


def await_download(server):
    deadline = time.monotonic() + 60
    while not server.downloads:
        assert time.monotonic() < deadline
        time.sleep(0.02)


@EITHER
def test_a_part_is_fetched_once_with_a_note(name, server, capsys):
    assert (fetch(name) / "toy/data").read_bytes() == PAYLOAD
    assert capsys.readouterr().err == (
        f"blitzc: note: fetching {name} for Linux (0.6 MB), which later builds will reuse\n"
    )
    assert [fetch(name)] == folders()
    assert (server.downloads, capsys.readouterr().err) == (1, "")


def test_a_conda_package_keeps_its_licence(server):
    prefix = fetch("conda")
    found = list(records.licences(prefix, [prefix / "toy/data"]))
    assert found == [("toy-tool", b"Do as you like.")]
    assert list(records.licences(prefix, [prefix / "other"])) == []


@pytest.mark.parametrize(
    ("name", "fault", "words"),
    [
        ("wheel", "damaged", "damaged"),
        ("wheel", "cut", "(?i)incomplete"),
        ("wheel", "missing", "404"),
        ("conda", "damaged", "damaged"),
        ("conda", "cut", "broke off"),
        ("conda", "missing", "404"),
        ("conda", "stalled", "nothing arrived"),
    ],
)
def test_a_failure_is_named_and_spoils_nothing(name, fault, words, server, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(conda, "PATIENCE_SECONDS", 0.5 if fault == "stalled" else 30)
        server.fault = fault
        with pytest.raises(
            store.UnavailableError, match=f"cannot fetch {name} for Linux.*"
        ) as error:
            fetch(name)
    error.match(words)
    assert folders() == []
    server.fault = None
    assert (fetch(name) / "toy/data").read_bytes() == PAYLOAD


@EITHER
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGKILL])
def test_an_interrupted_download_spoils_nothing(name, number, server):
    server.fault = "stalled"
    with start_fetching(name) as build:
        await_download(server)
        os.killpg(build.pid, number)
        _, said = build.communicate(timeout=60)
    if number == signal.SIGINT:
        assert b"interrupted; the next build will fetch" in said
        assert folders() == []
    server.fault = None
    assert (fetch(name) / "toy/data").read_bytes() == PAYLOAD
    assert len(folders()) == 1


def test_builds_that_run_at_once_share_one_download(server):
    server.fault = "stalled"
    with start_fetching("conda") as first:
        await_download(server)
        with start_fetching("conda") as second:
            assert b"waiting for another build" in second.stderr.readline()
            server.go_on.set()
            places = {build.communicate(timeout=60)[0] for build in (first, second)}
    assert places == {os.fsencode(fetch("conda")) + b"\n"}
    assert server.downloads == 1


@pytest.mark.parametrize(("name", "quiet"), [("wheel", False), ("conda", False), ("conda", True)])
def test_a_terminal_shows_progress(name, quiet, server):
    screen, terminal = pty.openpty()
    fcntl.ioctl(terminal, termios.TIOCSWINSZ, struct.pack("4H", 24, 80, 0, 0))
    with start_fetching(name, quiet=quiet, stderr=terminal) as build:
        assert build.wait(60) == 0
    os.write(terminal, b".")
    os.close(terminal)
    shown = b""
    with suppress(OSError), os.fdopen(screen, "rb", buffering=0) as file:
        while more := file.read(4096):
            shown += more
    assert shown == b"." if quiet else f"Fetching {name} for Linux: 100%".encode() in shown


@pytest.mark.parametrize("is_named", [False, True])
def test_what_has_long_gone_unused_is_pruned(tmp_path, monkeypatch, is_named):
    monkeypatch.setenv("BLITZLLVM_CACHE", str(tmp_path))
    monkeypatch.setenv("BLITZLLVM_KITS", str(tmp_path / "kits") if is_named else "")

    def use(key):
        return store.entry("toy", key, lambda folder: (folder / "data").touch())

    old, used, recent, foreign = use("old"), use("used"), use("recent"), tmp_path / "kits/notes"
    foreign.mkdir()
    for path, days in {old: 91, used: 91, recent: 89, foreign: 91}.items():
        os.utime(path, (time.time() - days * 86400,) * 2)
    use("used")
    store.prune()
    assert set(folders()) == {used, recent, foreign, *[old] * is_named}


def test_a_processor_without_a_kit_is_named():
    with pytest.raises(store.UnavailableError, match="for Linux on m68k"):
        downloads.python("linux", "m68k")


@pytest.mark.parametrize("where", ["linux-aarch64", "linux-x86_64", "windows-x86_64"])
def test_all_that_the_host_needs_is_pinned_in_a_version_that_blitzc_allows(where):
    from packaging.requirements import Requirement

    system, architecture = where.split("-")
    parts = pins.parts(system, architecture)
    allowed = {one.name: one.specifier for one in map(Requirement, metadata.requires("blitzc"))}
    for part in host_parts().values():
        for name in part.packages if system in (part.systems or [system]) else ():
            assert parts[name][0].file.split("-")[1] in allowed.get(
                name, Requirement("x").specifier
            )
