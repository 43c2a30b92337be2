"""Text from blend mode 1 up, held against Pillow, which uses Raqm and FreeType."""

import shutil
import struct

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont, features

from blitzrt.fonts.faces import find_face_with
from harness import patched_host

pytestmark = pytest.mark.skipif(not features.check("raqm"), reason="needs FriBidi, for Raqm")

EM = 32
LEFT, BASELINE = 20, 70
FINER = 16  # Pillow's hinting and whole pixels fade at this many times the size


def expected(folder, pieces, size=(640, 120), em=EM, start=(LEFT, BASELINE), **options):
    """Return the coverage and the width of texts side by side, each with its font's file."""
    sheet, x = Image.new("L", (size[0] * FINER, size[1] * FINER)), start[0] * FINER
    for file, text in pieces:
        font = ImageFont.truetype(folder / file, em * FINER, layout_engine=ImageFont.Layout.RAQM)
        ImageDraw.Draw(sheet).text((x, start[1] * FINER), text, 255, font, "ls", **options)
        x += font.getlength(text, **options)
    return np.asarray(sheet.reduce(FINER)).astype(int), x / FINER - start[0]


def mismatch(picture, coverage):
    """The share of the ink that is out of place. A shift of one pixel makes about a half."""
    return np.abs(picture[..., 0] - coverage).sum() / coverage.sum()


def smooth_text(file, text, setup=""):
    return f"""
        font = LoadFont("{file}", -{EM}) : SetFont font : SetBlend 1 : {setup}
        Text {LEFT}, {BASELINE} - FontAscent(), "{text}" : width = StringWidth("{text}")
    """


LINES = {
    "kerning": ("Liberation Sans", "AVATAR, To Wave. Yo"),
    "ligatures": ("DejaVu Serif", "office fluff"),
    "accents": ("DejaVu Sans", "e\u0301 q\u0323\u0307 x\u0302 Ω Ж"),
    "Arabic": ("Noto Naskh Arabic", "السَّلَامُ عَلَيْكُمْ لا إله"),
    "Persian with a non-joiner": ("DejaVu Sans", "می\u200cشنوم"),
    "Latin and a number within Arabic": ("DejaVu Sans", "مرحبا (abc 123) بالعالم 45!"),
    "Hebrew within Latin": ("DejaVu Sans", "say שלום [עולם] 12 now"),
    "an isolate": ("DejaVu Sans", "a \u2067אב cd!\u2069 ef"),
    "Devanagari": ("Noto Sans Devanagari", "क्षत्रिय हिन्दी कि र्क द्ध"),
    "Thai": ("Noto Sans Thai", "น้ำที่ปู่กินญี่ปุ่น"),
    "digits with marks": ("DejaVu Sans", "7\u0302 0\u0302 35"),
    "a fraction": ("Noto Sans", "13\u204447"),
}


@pytest.mark.parametrize(("family", "text"), LINES.values(), ids=LINES)
def test_a_line_is_laid_out_as_raqm_does(drawn, font_file, tmp_path, family, text):
    picture, width = drawn(smooth_text(font_file(family), text))
    coverage, length = expected(tmp_path, [(font_file(family), text)])
    assert mismatch(picture, coverage) < 0.1
    assert width == pytest.approx(length, abs=0.7)


def test_text_without_kerning_would_be_noticed(drawn, font_file, tmp_path):
    family, text = LINES["kerning"]
    picture, _ = drawn(smooth_text(font_file(family), text))
    unkerned, _ = expected(tmp_path, [(font_file(family), text)], features=["-kern"])
    assert mismatch(picture, unkerned) > 0.5


def test_a_number_that_follows_another_has_its_own_digits_and_no_kerning(
    drawn, font_file, tmp_path
):
    file, text = font_file("Liberation Sans"), "1119 of 2345678"
    picture, width = drawn(smooth_text(file, text, 'StringWidth "9876 of 0000010"'))
    coverage, length = expected(tmp_path, [(file, text)], features=["-kern"])
    assert mismatch(picture, coverage) < 0.1
    assert width == pytest.approx(length, abs=0.7)


def test_fallbacks_give_what_the_font_lacks(drawn, font_file, tmp_path):
    families = "Liberation Serif", "Droid Sans Fallback", "Noto Serif Devanagari"
    latin, chinese, hindi = map(font_file, families)
    setup = f"""
        StringWidth "Go日本語。हिन्दी"
        other = LoadFont("{chinese}", 9) : AddFontFallback other, LoadFont("{hindi}", 50)
        AddFontFallback font, other : FreeFont other
    """
    picture, _ = drawn(smooth_text(latin, "Go日本語。हिन्दी", setup))
    coverage, _ = expected(tmp_path, [(latin, "Go"), (chinese, "日本語。"), (hindi, "हिन्दी")])
    assert mismatch(picture, coverage) < 0.1


def test_unsmoothed_text_takes_fallbacks_too(drawn, font_file):
    latin, arabic = font_file("Liberation Sans"), font_file("Noto Kufi Arabic")
    picture, _ = drawn(f"""
        font = LoadFont("{latin}", -32) : other = LoadFont("{arabic}", -32)
        SetFont font : StringWidth "ش" : AddFontFallback font, other
        Text 0, 60 - FontAscent(), "ش"
        SetFont other : Text 100, 60 - FontAscent(), "ش"
    """)
    assert picture.any()
    np.testing.assert_array_equal(picture[:66, :100], picture[:66, 100:200])  # in both cells


def test_an_installed_face_gives_chinese(drawn, font_file):
    if find_face_with("日") == find_face_with("a"):
        pytest.skip("needs a font for Chinese or Japanese")
    picture, width = drawn(smooth_text(font_file("Liberation Sans"), "一日。"))
    assert width == 3 * EM
    rows_of_the_stroke = picture[:, LEFT : LEFT + EM, 0].any(axis=1).sum()
    assert 0 < rows_of_the_stroke < EM / 4


def test_turned_and_scaled_text_stays_sharp(drawn, font_file, tmp_path):
    file = font_file("Liberation Sans")
    picture, _ = drawn(
        f"""
        SetFont LoadFont("{file}", -16) : SetBlend 1 : SetScale 4, 4 : SetRotation 90
        Origin 30, 5 : Text 40 + 4 * FontAscent() - 30, 5, "Wave"
        """,
        (120, 240),
    )
    coverage, _ = expected(tmp_path, [(file, "Wave")], (240, 120), 64, (10, 80))
    assert mismatch(picture, np.rot90(coverage, -1)) < 0.05


def test_unsmoothed_text_turns_about_its_centre(drawn):
    commands = 'SetRotation {} : Text 40, 40, "Fig 7", True, True'
    upright, turned = (drawn(commands.format(angle), (80, 80))[0] for angle in (0, 90))
    assert set(np.unique(upright)) == {0, 255}
    np.testing.assert_array_equal(turned, np.rot90(upright, -1))


def test_colour_alpha_tint_and_viewport_apply_on_an_image(drawn, font_file, tmp_path):
    file = font_file("Liberation Sans")
    setup = """
        SetBuffer ImageBuffer(CreateImage(640, 120)) : ClsColor 0, 0, 200 : Cls
        Color 255, 255, 0 : SetTint 255, 128, 255 : SetAlpha 0.5 : Viewport 0, 0, 60, 120
    """
    picture, _ = drawn(smooth_text(file, "HIM", setup))
    alpha = expected(tmp_path, [(file, "HIM")])[0][..., None] / 255 / 2
    alpha[:, 60:] = 0
    assert np.abs(picture - (alpha * (255, 128, 0) + (1 - alpha) * (0, 0, 200))).max() < 25
    assert pytest.approx(tuple(picture[58, 24]), abs=1) == (255 // 2, 64, 100)


def test_the_screen_shows_the_same_over_3d(run, font_file, tmp_path):
    file, text = font_file("DejaVu Sans"), "Wave مرحبا"
    source = f"""
        Graphics3D 640, 120, 0, 2 : CreateCamera : RenderWorld
        {smooth_text(file, text)}
        Flip : SaveBuffer FrontBuffer(), "drawn.bmp"
    """
    run(source, "utf-8")
    with Image.open(tmp_path / "drawn.bmp") as picture:
        assert mismatch(np.asarray(picture), expected(tmp_path, [(file, text)])[0]) < 0.1


def test_print_is_smooth_but_takes_no_other_effect(drawn, font_file, tmp_path):
    file = font_file("DejaVu Sans")
    picture, _ = drawn(f"""
        SetBuffer FrontBuffer() : SetFont LoadFont("{file}", -{EM})
        SetBlend 2 : SetAlpha 0.1 : SetRotation 30 : Viewport 0, 0, 1, 1
        Locate {LEFT}, {BASELINE} - FontAscent() : Print "AV مرحبا"
    """)
    assert mismatch(picture, expected(tmp_path, [(file, "AV مرحبا")])[0]) < 0.1


def test_styles_that_a_face_lacks_are_made_up(drawn, font_file):
    file = font_file("Liberation Sans")
    picture, _ = drawn(f"""
        SetBlend 1
        For style = 0 To 3
            SetFont LoadFont("{file}", -64, style = 1, style = 2, style = 3)
            Text 100 * style + 20, 70 - FontAscent(), "I"
        Next
    """)
    plain, bold, italic, underlined = np.hsplit(picture[:, :400, 0], 4)
    assert bold[50].sum() > plain[50].sum() + 255
    assert italic[30].argmax() - italic[65].argmax() == pytest.approx(0.2 * 35, abs=1)
    assert not plain[71:].any()
    assert (underlined[71:] == 255).sum(axis=1).max() == 18  # the advance: 0.278 of an em


def test_the_default_font_keeps_its_cell(blitz):
    source = 'SetBlend 1 : Print StringWidth("Hello, world 12") + " " + FontHeight()'
    assert blitz.lines(source) == [f"{15 * 8} 13"]


def test_mode_0_is_as_before_after_smooth_text(drawn):
    text = 'Text 5, 5, "AVATAR 11" : width = StringWidth("AVATAR 11")'
    font = 'SetFont LoadFont("Arial", 30)'
    before, width = drawn(f"{font} : {text}")
    after, width_after = drawn(f"{font} : SetBlend 1 : {text} : SetBlend 0 : Cls : {text}")
    np.testing.assert_array_equal(after, before)
    assert width_after == width


def with_tables(font, added):
    """Return a font file that also has those tables."""
    [count] = struct.unpack_from(">H", font, 4)
    entries = struct.iter_unpack(">4s4xII", font[12 : 12 + 16 * count])
    tables = {tag: font[start : start + size] for tag, start, size in entries} | added
    directory, content = font[:4] + struct.pack(">H6x", len(tables)), b""
    for tag, table in sorted(tables.items()):
        directory += struct.pack(">4s4xII", tag, 12 + 16 * len(tables) + len(content), len(table))
        content += table + bytes(-len(table) % 4)
    return directory + content


def test_a_glyph_with_colours_keeps_them(drawn, font_file, tmp_path):
    file, glyph_of_h = font_file("DejaVu Sans"), 43
    one_layer = struct.pack(">HHIIH3H2H", 0, 1, 14, 20, 1, glyph_of_h, 0, 1, glyph_of_h, 0)
    orange = struct.pack(">4HIH4B", 0, 1, 1, 1, 14, 0, 0, 128, 255, 255)
    font = with_tables((tmp_path / file).read_bytes(), {b"COLR": one_layer, b"CPAL": orange})
    (tmp_path / "colour.ttf").write_bytes(font)
    picture, _ = drawn(smooth_text("colour.ttf", "H", "Color 0, 0, 255"))
    assert mismatch(picture, expected(tmp_path, [(file, "H")])[0]) < 0.1
    assert tuple(picture.max(axis=(0, 1))) == (255, 128, 0)


def test_emoji_of_pictures_are_in_colour_and_do_not_stop_mode_0(drawn, tmp_path):
    face, file, keycap = find_face_with("🦊"), "emoji.ttf", "7\ufe0f\u20e3"
    if not face.file.endswith("NotoColorEmoji.ttf"):
        pytest.skip("needs the font Noto Color Emoji")
    shutil.copy(face.file, tmp_path / file)
    picture, _ = drawn(f"""
        SetFont LoadFont("Noto Color Emoji", 32) : StringWidth "🦊"
        font = LoadFont("Arial", -32) : AddFontFallback font, LoadFont("{file}") : SetFont font
        StringWidth "🦊" : SetBlend 1 : Text 0, 40, "🍊" : Text 100, 40, "{keycap}"
    """)
    red, green, blue = picture[58, 20]
    assert red > green > 2 * blue
    red, _, blue = picture[:, 100:].sum(axis=(0, 1))
    assert blue > 1.1 * red


def test_extreme_sizes_and_places_are_survived(blitz):
    source = """
        Graphics 64, 64 : Data 1, -1, 2048, 0.0, 0.0000001, -3.0, 100000000000000000000.0
        Dim fonts(2)
        For i = 0 To 2 : Read height : fonts(i) = LoadFont("Arial", height, 1, 1, 1) : Next
        For i = 0 To 3
            Read scale# : SetScale scale, scale : SetRotation 33 * i
            For case_number = 0 To 5
                SetFont fonts(case_number / 2) : SetBlend case_number Mod 2
                Text $7FFFFFFF, $80000000, "a1", True, True : WrappedText 0, 0, "a 1", $7FFFFFFF, 2
                WrappedText 0, 0, "a 1", 1
            Next
        Next
        Print "done"
    """
    assert blitz.lines(source) == ["done"]


def test_any_bytes_can_be_drawn(run):
    source = """
        Graphics 64, 64 : SetBlend 1
        For byte = 0 To 255 : all$ = all + Chr(byte) : Next
        Text 0, 0, all + "\u202e\u0301אב\u2029\u200d" : Text 0, 0, "" : Text 0, 0, "\u0301"
        Print StringWidth("") + " " + StringWidth("a" + Chr(9) + Chr(10) + Chr(0) + "\u200b")
    """
    assert run(source, "utf-8") == ["0 32"]


def test_a_line_has_a_limit(blitz):
    error = blitz.error('SetBlend 1 : Text 0, 0, String("a", 65537)')
    assert "a line of smooth text has at most 65536 characters, not 65537" in error


COUNTER = """
import sys
log = open("calls", "w", buffering=1)
HOOKS = "shape_line", "draw_smooth_glyph", "find_line_breaks", "open_font"
def count(frame, event, _):
    if event == "call" and frame.f_code.co_name in HOOKS:
        print(frame.f_code.co_name, file=log)
sys.setprofile(count)
"""


def host_calls(run, folder, source):
    """Return those after the program's last LoadFont."""
    with patched_host(COUNTER, folder):
        run(source, "utf-8")
    return (folder / "calls").read_text().rpartition("open_font")[2].split()


def test_frames_with_a_changing_score_stay_out_of_python(run, tmp_path):
    source = """
        Graphics 320, 100 : SetBlend 1 : SetFont LoadFont("Arial", 20)
        For score = 1000 To 9999
            If score = 3000 Then LoadFont "Arial"
            Text 0, 0, "Score: " + score + " نقطة"
            WrappedText 0, 30, "You have " + score + " coins, which is enough", 100
        Next
    """
    calls = host_calls(run, tmp_path, source)
    assert set(calls) <= {"draw_smooth_glyph"}  # a first digit that had not been there yet
    assert len(calls) <= 2 * 7


def test_what_has_long_not_been_drawn_is_forgotten(run, tmp_path):
    source = """
        Graphics 64, 64 : SetBlend 1 : SetFont LoadFont("Arial", 2000)
        StringWidth "old" : Text 0, 0, "."
        For i = 1 To 12
            StringWidth String(Chr(64 + i), 30000) : Text 0, 0, "in use"
        Next
        For i = 48 To 122 : Text 0, 0, Chr(i) : Text 0, 0, "in use" : Next
        LoadFont "Arial"
        Text 0, 0, "in use" : StringWidth "old" : Text 0, 0, "."
    """
    assert host_calls(run, tmp_path, source) == ["shape_line", "shape_line", "draw_smooth_glyph"]
