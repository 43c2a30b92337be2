from typing import Any

ffi: Any
HEADER_CHECKSUM: int
