"""DirectInput's scan codes for GLFW's keys. Both name a key by its place on a US keyboard."""

from blitzrt.window.library import glfw

# Each run of names counts up from its code.
RUNS = {
    1: "ESCAPE 1 2 3 4 5 6 7 8 9 0 MINUS EQUAL BACKSPACE",
    15: "TAB Q W E R T Y U I O P LEFT_BRACKET RIGHT_BRACKET ENTER",
    29: "LEFT_CONTROL A S D F G H J K L SEMICOLON APOSTROPHE GRAVE_ACCENT",
    42: "LEFT_SHIFT BACKSLASH Z X C V B N M COMMA PERIOD SLASH RIGHT_SHIFT",
    55: "KP_MULTIPLY LEFT_ALT SPACE CAPS_LOCK F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 NUM_LOCK SCROLL_LOCK",
    71: "KP_7 KP_8 KP_9 KP_SUBTRACT KP_4 KP_5 KP_6 KP_ADD KP_1 KP_2 KP_3 KP_0 KP_DECIMAL",
    86: "WORLD_1 F11 F12",
    100: "F13 F14 F15",
    141: "KP_EQUAL",
    156: "KP_ENTER RIGHT_CONTROL",
    181: "KP_DIVIDE",
    183: "PRINT_SCREEN RIGHT_ALT",
    197: "PAUSE",
    199: "HOME UP PAGE_UP",
    203: "LEFT",
    205: "RIGHT",
    207: "END DOWN PAGE_DOWN INSERT DELETE",
    219: "LEFT_SUPER RIGHT_SUPER MENU",
}

SCAN_CODES: dict[int, int] = {
    getattr(glfw, f"KEY_{name}"): code
    for first, names in RUNS.items()
    for code, name in enumerate(names.split(), first)
}
