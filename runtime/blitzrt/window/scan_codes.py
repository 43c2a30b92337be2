"""DirectInput's scan codes for SDL's. Both name a key by its place on a US keyboard."""

from blitzrt.window.library import sdl

# Each run of names counts up from its code.
RUNS = {
    1: "ESCAPE 1 2 3 4 5 6 7 8 9 0 MINUS EQUALS BACKSPACE",
    15: "TAB Q W E R T Y U I O P LEFTBRACKET RIGHTBRACKET RETURN",
    29: "LCTRL A S D F G H J K L SEMICOLON APOSTROPHE GRAVE",
    42: "LSHIFT BACKSLASH Z X C V B N M COMMA PERIOD SLASH RSHIFT",
    55: "KP_MULTIPLY LALT SPACE CAPSLOCK F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 NUMLOCKCLEAR SCROLLLOCK",
    71: "KP_7 KP_8 KP_9 KP_MINUS KP_4 KP_5 KP_6 KP_PLUS KP_1 KP_2 KP_3 KP_0 KP_PERIOD",
    86: "NONUSBACKSLASH F11 F12",
    100: "F13 F14 F15",
    112: "INTERNATIONAL2",
    115: "INTERNATIONAL1",
    121: "INTERNATIONAL4",
    123: "INTERNATIONAL5",
    125: "INTERNATIONAL3",
    141: "KP_EQUALS",
    156: "KP_ENTER RCTRL",
    181: "KP_DIVIDE",
    183: "PRINTSCREEN RALT",
    197: "PAUSE",
    199: "HOME UP PAGEUP",
    203: "LEFT",
    205: "RIGHT",
    207: "END DOWN PAGEDOWN INSERT DELETE",
    219: "LGUI RGUI APPLICATION",
}

SCAN_CODES: dict[int, int] = {
    getattr(sdl, f"SDL_SCANCODE_{name}"): code
    for first, names in RUNS.items()
    for code, name in enumerate(names.split(), first)
}
