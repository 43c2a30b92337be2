"""FreeImage.dll."""

import numpy as np
import pytest
from PIL import Image

FUNCTIONS = """
    Load%(k, f$, flags) Save%(k, b, f$, flags) Unload(b) GetFIFFromFilename%(f$) GetFileType%(f$, n)
    Rescale%(b, w, h, f) GetWidth%(b) GetHeight%(b) GetBPP%(b) GetPitch%(b) GetLastMessage$()
    ConvertTo24Bits%(b) Copy%(b, l, t, r, m) FlipHorizontal%(b) Clone%(b) Allocate%(w, h, d)
    ConvertFromRawBits%(m*, w, h, p, d, r, g, b, t) ConvertToRawBits(m*, i, p, d, r, g, b, t)
"""
PIXELS = np.random.default_rng(1).integers(0, 64, (4, 6, 4), np.uint8) * 4


@pytest.fixture(autouse=True)
def files(tmp_path):
    lines = ['.lib "FreeImage.dll"']
    for function in " ".join(FUNCTIONS.split()).removesuffix(")").split(") "):
        lines.append(f'FI_{function}) : "_FreeImage_{function.split("(")[0].rstrip("%$")}@4"')
    (tmp_path / "userlibs").mkdir()
    (tmp_path / "userlibs/any.decls").write_text("\n".join(lines))
    Image.fromarray(PIXELS).save(tmp_path / "a.png")


def read(path):
    with Image.open(path) as picture:
        return np.asarray(picture).astype(int)


def test_loading_changing_and_saving(blitz):
    source = """
        b = FI_Load(FI_GetFIFFromFilename("x.PNG"), "A.png", 0) : rgb = FI_ConvertTo24Bits(b)
        Print FI_GetWidth(b) + " " + FI_GetHeight(b) + " " + FI_GetBPP(b) + " " + FI_GetPitch(rgb)
        FI_Save 17, FI_Rescale(b, 3, 2, 0), "half.tga", 0
        part = FI_Copy(FI_Clone(rgb), 1, 0, 4, 2) : FI_FlipHorizontal part
        FI_Save 0, part, "part.bmp", 0 : FI_Save 2, FI_Allocate(8, 8, 24), "black", 0
        Print FI_GetFileType("black", 0) + " " + FI_GetFileType("program.bb", 0)
        Print FI_Save(2, b, "a.png", 0) + " " + FI_Save(13, 0, "a.png", 0) + FI_Rescale(b, 0, 1, 0)
        Print FI_Load(0, "a.png", 0) + " " + FI_Load(13, "absent", 0) + FI_GetLastMessage()
        FI_Unload b : FI_Unload 0
    """
    assert blitz.lines(source) == ["6 4 32 20", "2 -1", "0 00", '0 0there is no file "absent"']
    assert (read(blitz.folder / "a.png") == PIXELS).all()
    assert (read(blitz.folder / "half.tga") == PIXELS.reshape(2, 2, 3, 2, 4).mean((1, 3))).all()
    assert (read(blitz.folder / "part.bmp") == PIXELS[:2, 3:0:-1, :3]).all()


def test_raw_rows_are_blue_first(blitz):
    said = blitz.error("""
        m = CreateBank(20 * 3 + 18)
        FI_ConvertToRawBits m, FI_Load(13, "a.png", 0), 20, 24, 0, 0, 0, 1
        f = WriteFile("raw") : WriteBytes m, f, 20, 18 : CloseFile f
        FI_Save 13, FI_ConvertFromRawBits(m, 6, 4, 20, 24, $FF0000, $FF00, $FF, 0), "b.png", 0
        FI_ConvertFromRawBits m, 6, 5, 20, 24, 0, 0, 0, 0
    """)
    assert (blitz.folder / "raw").read_bytes() == PIXELS[1, :, 2::-1].tobytes()
    assert (read(blitz.folder / "b.png") == PIXELS[::-1, :, :3]).all()
    assert "a bank of 78 bytes with rows of 20 is too small" in said
