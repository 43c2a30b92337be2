"""Windows' virtual keys, which name a key by what it bears, and the scan codes of their places."""

SHIFT, CONTROL, ALT = 0x10, 0x11, 0x12
SIDES = {SHIFT: (0xA0, 0xA1), CONTROL: (0xA2, 0xA3), ALT: (0xA4, 0xA5)}
"""The left and the right one of the keys that a keyboard has twice."""
MOUSE_BUTTONS = {1: 1, 2: 2, 4: 3, 5: 4, 6: 5}
EXTENDED = 0x80
"""DirectInput's mark on the scan code of a key that Windows tells apart by a prefix."""
KEYPAD = range(71, 84)

# On a US keyboard. Each run counts up from its scan code.
RUNS = {
    1: b"\x1b1234567890\xbd\xbb\x08\x09QWERTYUIOP\xdb\xdd\x0d",
    29: b"\xa2ASDFGHJKL\xba\xde\xc0\xa0\xdcZXCVBNM\xbc\xbe\xbf\xa1\x6a\xa4\x20\x14",
    59: bytes([*range(0x70, 0x7A), 0x90, 0x91]),  # F1 to F10, Num Lock, Scroll Lock
    71: b"\x67\x68\x69\x6d\x64\x65\x66\x6b\x61\x62\x63\x60\x6e",  # the keypad
    86: b"\xe2\x7a\x7b",
    156: b"\x0d\xa3",
    181: b"\x6f",
    183: b"\x2c\xa5",
    197: b"\x13",
    199: b"\x24\x26\x21",
    203: b"\x25",
    205: b"\x27",
    207: b"\x23\x28\x22\x2d\x2e",
    219: b"\x5b\x5c\x5d",
}
US_LAYOUT = {code: key for first, keys in RUNS.items() for code, key in enumerate(keys, first)}
CHARACTERS = {
    **{key: key for key in b"\x08\x09\x0d\x1b 0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"},
    **dict(enumerate(b"0123456789*+,-./", 0x60)),
    **dict(enumerate(b";=,-./`", 0xBA)),
    **dict(enumerate(b"[\\]'", 0xDB)),
    0xE2: ord("\\"),
}


def with_letters_at(scan_codes: dict[str, int]) -> dict[int, int]:
    """Return the US layout, with each letter swapped into its place."""
    layout = dict(US_LAYOUT)
    places = {key: code for code, key in layout.items()}
    for letter, code in scan_codes.items():
        key, displaced = ord(letter), layout[code]
        layout[code], layout[places[key]] = key, displaced
        places[key], places[displaced] = code, places[key]
    return layout


def scan_codes(key: int, layout: dict[int, int]) -> list[int]:
    keys = SIDES.get(key, (key,))
    return [code for code, each in layout.items() if each in keys]


def key_at(scan_code: int, layout: dict[int, int]) -> int:
    """As in Windows, the keypad's codes stand for what its keys do without Num Lock."""
    if scan_code in KEYPAD:
        return layout.get(scan_code | EXTENDED) or layout[scan_code]
    return layout.get(scan_code, 0)


def without_side(key: int) -> int:
    return next((both for both, sides in SIDES.items() if key in sides), key)
