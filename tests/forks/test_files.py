"""TSS's commands that make, unpack and delete files."""

import base64
import struct
import zipfile

import systems


def files_in(folder):
    found = (path for path in folder.rglob("*") if path.is_file() and not path.is_symlink())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in found}


def write_files(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def write_archive(path, files):
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)


def test_making_and_naming(blitz):
    write_files(blitz.folder, {"Sub/old": b"kept"})
    source = r"""
        CreateFile "sub\old" : CreateFile "sub\new" : CreateFile "absent\new"
        Print AbsolutePath("sub\..\SUB\x.txt") : Print AbsolutePath("Sub\")
    """
    file, folder = blitz.lines(source)
    assert files_in(blitz.folder / "Sub") == {"old": b"kept", "new": b""}
    assert file.lower().endswith(f"{blitz.folder}/sub/x.txt".lower())
    assert folder.endswith(f"{blitz.folder}/Sub/")


def test_deleting_a_folder_deletes_nothing_else(blitz):
    kept = {"here/a": b"1", "kept/b": b"2", "file": b"3"}
    top = blitz.folder / "top"
    write_files(top, {**kept, "Gone/deep/er/c": b"4"})
    if not systems.on_windows():  # Wine shows a link as the folder behind it
        (top / "Gone/link").symlink_to(top / "kept")
        (top / "link").symlink_to(top / "kept")
    process = blitz.run(r"""
        ChangeDir "top\here"
        DeleteFolder "" : DeleteFolder Chr(0) : DeleteFolder " " : DeleteFolder "..."
        DeleteFolder "." : DeleteFolder ".." : DeleteFolder "..\file"
        DeleteFolder "..\link\" : DeleteFolder "..\gone\"
    """)
    assert process.returncode == 0
    assert "holds the working folder" in process.stderr
    assert files_in(top) == kept
    assert sorted(path.name for path in top.iterdir()) == ["file", "here", "kept"]


def test_an_archive_is_unpacked_over_what_is_there(blitz):
    write_files(blitz.folder / "to", {"GFX/A.png": b"old", "other": b"kept"})
    entries = {"gfx/a.png": b"new", "empty/": b"", "x\\y.txt": b"1", "\u4e2d.txt": b"2"}
    write_archive(blitz.folder / "a.zip", entries)
    assert blitz.run(r'Unzip "A.ZIP", "to\" : Unzip "a.zip", "new\deep"').stderr == ""
    expected = {"GFX/A.png": b"new", "other": b"kept", "x/y.txt": b"1", "\u4e2d.txt": b"2"}
    assert files_in(blitz.folder / "to") == expected
    assert (blitz.folder / "new/deep/empty").is_dir()


def test_an_archive_cannot_write_outside_its_folder(blitz):
    top = blitz.folder / "top"
    write_files(top, {"outside/old": b"kept", "to/first": b""})
    names = ["../a", "..\\b", "x/../../c", f"{top}/outside/d", "C:e", ".. /f"]
    if not systems.on_windows():
        (top / "to/link").symlink_to(top / "outside")
        (top / "to/file").symlink_to(top / "outside/old")
        names += ["link/g", "LINK/h", "file"]
    write_archive(blitz.folder / "a.zip", dict.fromkeys([*names, "good"], b"new"))
    said = blitz.run('Unzip "a.zip", "top/to"').stderr
    assert said.count("would lie outside the folder") == len(names)
    assert files_in(top) == {"outside/old": b"kept", "to/first": b"", "to/good": b"new"}


def test_an_archive_has_its_limits(blitz):
    write_archive(bomb := blitz.folder / "bomb.zip", {"a": b"", "b": b""})
    data = bytearray(bomb.read_bytes())
    for record in data.index(b"PK\1\2"), data.rindex(b"PK\1\2"):
        struct.pack_into("<I", data, record + 24, 600 << 20)  # its size when unpacked
    bomb.write_bytes(data)
    record = data[data.rindex(b"PK\1\2") : data.index(b"PK\5\6")] * 250_001
    end = struct.pack("<4s8xIIH", b"PK\5\6", len(record), 0, 0)
    (blitz.folder / "many.zip").write_bytes(record + end)
    write_archive(blitz.folder / "odd.zip", {"d/" * 100 + "f": b"", ".": b"", "good": b"1"})
    said = blitz.run('Unzip "bomb.zip", "to" : Unzip "many.zip", "to" : Unzip "odd.zip", "to"')
    causes = "100 times its size", "250,000 entries", "more than 100 deep", "it has no name"
    for line, cause in zip(said.stderr.splitlines(), causes, strict=True):
        assert cause in line
    assert files_in(blitz.folder / "to") == {"good": b"1"}


def test_rare_kinds_of_entry_are_read_or_left_out(blitz):
    text = bytes(range(256)) * 9
    with zipfile.ZipFile(path := blitz.folder / "a.zip", "w") as archive:
        archive.writestr("damaged", text, zipfile.ZIP_LZMA)
        archive.writestr("lzma", text, zipfile.ZIP_LZMA)
        archive.writestr("bzip2", text, zipfile.ZIP_BZIP2)
        archive.writestr("far", text)
        archive.getinfo("far").header_offset = 2**64 - 1
    path.write_bytes(path.read_bytes().replace(b"\5\0\x5d", b"\5\0\xff", 1))
    assert blitz.run('Unzip "a.zip", "to"').stderr.count("is left out") == 2
    assert files_in(blitz.folder / "to") == {"lzma": text, "bzip2": text}


# Made by Info-ZIP: `zip -P sesame`, of a file "secret" that holds "hello".
LOCKED = (
    "UEsDBAoACQAAAEkCnl2GphA2EQAAAAUAAAAGAAAAc2VjcmV0M8QQuKSBhsoW+vD3YfiqJiZQSwcIhqYQNhEAAAAFAAAA"
    "UEsBAh4DCgAJAAAASQKeXYamEDYRAAAABQAAAAYAAAAAAAAAAQAAAKSBAAAAAHNlY3JldFBLBQYAAAAAAQABADQAAABF"
    "AAAAAAA="
)


def test_an_encrypted_entry_that_is_cut_short_is_left_out(blitz):
    data = bytearray(base64.b64decode(LOCKED))
    struct.pack_into("<H", data, 28, 999)  # the length of the extra field before its data
    (blitz.folder / "a.zip").write_bytes(data)
    said = blitz.run('Unzip "a.zip", "to", "sesame"').stderr
    # Newer versions of zipfile see sooner that it runs into what follows.
    assert "left out: it is cut short" in said or "left out: Overlapped entries" in said


def test_passwords_and_damage_lose_no_file(blitz):
    write_files(blitz.folder, {"locked.zip": base64.b64decode(LOCKED), "to/secret": b"old"})
    write_archive(bad := blitz.folder / "bad.zip", {"secret": b"payload"})
    bad.write_bytes(bad.read_bytes().replace(b"payload", b"PAYLOAD"))
    said = blitz.run("""
        Unzip "locked.zip", "to", "wrong" : Unzip "bad.zip", "to" : Unzip "program.bb", "to"
        Unzip "absent.zip", "never" : Unzip "locked.zip", "right", "sesame"
    """).stderr
    assert said.count("note: Unzip") == 4
    assert "the password is wrong" in said
    assert files_in(blitz.folder / "to") == {"secret": b"old"}
    assert files_in(blitz.folder / "right") == {"secret": b"hello"}
    assert not (blitz.folder / "never").exists()
