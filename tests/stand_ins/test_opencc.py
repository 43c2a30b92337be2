"""OpenCC.dll."""

import json

DECLS = """
.lib "OpenCC.dll"
CreateOpenCC%(file$) : "_CreateOpenCC@4"
OpenCConvert$(converter, text$) : "_OpenCConvert@8"
"""


def test_a_game_converts_with_its_own_dictionary(blitz):
    (blitz.folder / "userlibs").mkdir()
    (blitz.folder / "userlibs/opencc.decls").write_text(DECLS)
    (blitz.folder / "words.txt").write_bytes("鼠标\t滑鼠\n".encode())
    words = {"dict": {"type": "text", "file": "words.txt"}}
    steps = {
        "name": "test",
        "segmentation": {"type": "mmseg", **words},
        "conversion_chain": [words],
    }
    (blitz.folder / "steps.json").write_text(json.dumps(steps))
    source = """
        good = CreateOpenCC("Steps.json") : bad = CreateOpenCC("absent.json")
        Print OpenCConvert(good, "a鼠标") : OpenCConvert bad, ""
    """
    process = blitz.run(source.encode().decode("latin-1"))
    assert process.stdout.encode("latin-1").decode() == "a滑鼠\n"
    assert "error: OpenCConvert: cannot use" in process.stderr
