"""BlitzToolbox.dll: maps from strings to ints, downloads in the background, and folders."""

from blitzrt.download import Download
from blitzrt.encoding import decode, path_for_program
from blitzrt.native import resolve_path
from blitzrt.stand_ins import exported
from blitzrt.toolbox.table import Table

IntMaps = Table[dict[bytes, int]]


@exported("CreateS2IMap")
def create_map(int_maps: IntMaps) -> int:
    """Makes an empty map from strings to ints."""
    return int_maps.add({})


@exported("DestroyS2IMap")
def destroy_map(int_maps: IntMaps, handle: int) -> None:
    """Frees a map."""
    int_maps.pop(handle, None)


@exported("ClearS2IMap")
def clear_map(int_maps: IntMaps, handle: int) -> None:
    """Empties a map."""
    int_maps[handle].clear()


@exported("S2IMapSize")
def map_size(int_maps: IntMaps, handle: int) -> int:
    """Counts a map's keys."""
    return len(int_maps[handle])


@exported("S2IMapSet")
def map_set(int_maps: IntMaps, handle: int, key: bytes, value: int) -> None:
    """Sets a key's value."""
    int_maps[handle][key] = value


@exported("S2IMapGet")
def map_get(int_maps: IntMaps, handle: int, key: bytes) -> int:
    """Gives a key's value. A key that is absent is added, with 0."""
    return int_maps[handle].setdefault(key, 0)


@exported("S2IMapContains")
def map_contains(int_maps: IntMaps, handle: int, key: bytes) -> int:
    """Whether a map has a key."""
    return key in int_maps[handle]


@exported("S2IMapErase")
def map_erase(int_maps: IntMaps, handle: int, key: bytes) -> None:
    """Removes a key."""
    int_maps[handle].pop(key, None)


@exported("FindNextDirectory")
def find_next_directory(parent: bytes, after: bytes, default: bytes) -> bytes:
    """Gives the folder after another by name, the first if that is absent, or the default."""
    try:
        folders = [path.name for path in resolve_path(parent).iterdir() if path.is_dir()]
    except OSError:
        return default
    folders.sort(key=str.upper)
    if after and (current := resolve_path(parent + b"/" + after).name) in folders:
        del folders[: folders.index(current) + 1]
    return path_for_program(folders[0]) if folders else default


@exported("DownloadFileThread")
def download_file_thread(downloads: list[Download], url: bytes, file: bytes) -> None:
    """Starts a DownloadFile and does not wait. The file appears once it is whole."""
    downloads.append(Download(decode(url), resolve_path(file)))
    downloads[-1].start("DownloadFileThread")


@exported("GetDownloadFileThreadSize")
def get_download_file_thread_size(downloads: list[Download]) -> int:
    """Counts the bytes that the latest download has fetched."""
    return downloads[-1].size if downloads else 0
