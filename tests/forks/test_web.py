"""DownloadFile and GetDomainTXT, against servers on loopback."""

import socketserver
import struct
import threading

from harness import patched_host

FAILURE = str(0x800C0008 - 2**32)


def test_a_download_arrives_whole_or_leaves_the_file(blitz, site):
    (blitz.folder / "to").mkdir()
    (blitz.folder / "to/Old").write_bytes(b"kept")
    bad = [f"{site.address}/{name}" for name in ("cut", "absent", "local")]
    bad += [f"file://{__file__}", "", "nonsense", site.address.replace("http", "https")]
    source = f'Print DownloadFile("{site.address}/moved", "to\\new")\n'
    source += f'Print DownloadFile("{site.address}/a file", "absent\\new")\n'
    source += "".join(f'Print DownloadFile("{url}", "to/old")\n' for url in bad)
    assert blitz.lines(source) == ["0", FAILURE] + [FAILURE] * len(bad)
    files = {path.name: path.read_bytes() for path in (blitz.folder / "to").iterdir()}
    assert files == {"Old": b"kept", "new": site.content}


class NameServer(socketserver.BaseRequestHandler):
    def handle(self):
        query, socket = self.request
        question, known = query[12 : query.index(0, 12) + 5], b"\x04game" in query
        header = query[:2] + struct.pack(">5H", 0x8180 if known else 0x8183, 1, known, 0, 0)
        text = b"\x06ver=2;\x04a=b;"
        answer = struct.pack(">3HIH", 0xC00C, 16, 1, 60, len(text)) + text
        socket.sendto(header + question + answer * known, self.client_address)


def test_a_txt_record(blitz, tmp_path):
    with socketserver.UDPServer(("127.0.0.1", 0), NameServer) as server:
        threading.Thread(target=server.serve_forever, args=[0.02]).start()
        patch = f"""
            import dns.resolver
            resolver = dns.resolver.default_resolver = dns.resolver.Resolver(configure=False)
            resolver.port, resolver.nameservers = {server.server_address[1]}, ["127.0.0.1"]
        """
        names = "game.test", "other.test", "a..b", ""
        try:
            with patched_host(patch, tmp_path):
                lines = blitz.lines("\n".join(f'Print GetDomainTXT("{name}")' for name in names))
        finally:
            server.shutdown()
    assert lines == ["ver=2;a=b;", "", "", ""]
