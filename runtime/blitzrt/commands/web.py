"""The commands of include/blitz/commands/web.h."""

from blitzrt.download import Download
from blitzrt.encoding import decode
from blitzrt.native import lib, resolve_path

DOWNLOAD_FAILURE = 0x800C0008 - (1 << 32)  # Windows' INET_E_DOWNLOAD_FAILURE
DNS_PATIENCE_SECONDS = 5
NAP_MILLISECS = 5


def download_file(downloads: list[Download], url: bytes, file: bytes) -> int:
    downloads.append(download := Download(decode(url), resolve_path(file)))
    thread = download.start("DownloadFile")
    while thread.is_alive():
        lib.bb_Delay(NAP_MILLISECS)  # which keeps a window responsive
    downloads.remove(download)
    return 0 if download.has_succeeded else DOWNLOAD_FAILURE


def get_domain_txt(domain: bytes) -> bytes:
    import dns.exception
    import dns.resolver

    if not domain:
        return b""
    try:
        answer = dns.resolver.resolve(decode(domain), "TXT", lifetime=DNS_PATIENCE_SECONDS)
    except (dns.exception.DNSException, OSError, ValueError):
        return b""
    return b"".join(answer[0].strings)


def parse_domain_txt(txt: bytes, name: bytes) -> bytes:
    items = (item.partition(b"=") for item in txt.split(b";"))
    return next((value for key, _, value in items if key.strip() == name), b"")
