"""Windows' functions for windows, input, the clipboard and dialogs.

These answer for the program's own window, the desktop and text. Whatever else they are asked goes
to the system's own function, which gives 0 on any system but Windows.
"""

from contextlib import AbstractContextManager, ExitStack
from functools import partial

from blitzrt.encoding import decode, encode, take
from blitzrt.native import ffi, lib, new_string, note
from blitzrt.platform import system
from blitzrt.stand_ins import exported
from blitzrt.structures import read_ints, write_ints
from blitzrt.window import virtual_keys
from blitzrt.window.area import Area
from blitzrt.window.desktop import Desktop, has_display, monitor_areas
from blitzrt.window.preferences import Preferences, window_title

ask_windows = partial(system.call_windows, "user32")

Pointer = int | bytes | memoryview
"""Games declare a pointer to text as a string, as a bank, or as an int in order to pass NULL."""


def narrow(text: Pointer) -> str:
    return "" if isinstance(text, int) else decode(bytes(text).partition(b"\0")[0])


def wide(text: Pointer) -> str:
    """Only a bank can hold UTF-16."""
    if isinstance(text, memoryview):
        return str(text, "utf-16-le", "ignore").partition("\0")[0]
    return narrow(text)


# Finding windows

WINDOW_CLASS = "blitz runtime class"


@exported("GetDesktopWindow")
def get_desktop_window(desktop: Desktop) -> int:
    """Gives the desktop's handle."""
    return desktop.handle


@exported("GetActiveWindow", "GetFocus")
def get_focus(desktop: Desktop) -> int:
    """Gives the window's handle while it has the focus, and otherwise 0."""
    if not lib.bb_is_graphical:
        return ask_windows("GetActiveWindow")
    is_new = (own := desktop.window()) and not own.has_had_focus  # which is on its way
    return desktop.window_handle if lib.bb_InFocus() or is_new else 0


@exported("GetForegroundWindow")
def get_foreground_window(desktop: Desktop) -> int:
    """Gives the window's handle while it has the focus, and otherwise another."""
    return get_focus(desktop) or ask_windows("GetForegroundWindow") or desktop.handle


def find_window(desktop: Desktop, kind: str, title: str) -> int:
    is_own = kind.lower() in ("", WINDOW_CLASS) and title.lower() in ("", window_title().lower())
    if is_own and desktop.window_handle:
        return desktop.window_handle
    return ask_windows("FindWindowW", kind or 0, title or 0)


@exported("FindWindowA")
def find_window_a(desktop: Desktop, kind: Pointer, title: Pointer) -> int:
    """Finds the window by its title, by the class `Blitz Runtime Class`, or by both."""
    return find_window(desktop, narrow(kind), narrow(title))


@exported("FindWindowW")
def find_window_w(desktop: Desktop, kind: Pointer, title: Pointer) -> int:
    """The same, with UTF-16 in a bank."""
    return find_window(desktop, wide(kind), wide(title))


# Sizes and places

SM_CXSCREEN, SM_CYSCREEN, SM_CYCAPTION = 0, 1, 4
SM_CXFIXEDFRAME, SM_CYFIXEDFRAME, SM_CXFRAME, SM_CYFRAME = 7, 8, 32, 33
SM_CXFULLSCREEN, SM_CYFULLSCREEN, SM_MOUSEPRESENT = 16, 17, 19
SM_XVIRTUALSCREEN, SM_CMONITORS = 76, 80


@exported("GetSystemMetrics")
def get_system_metrics(desktop: Desktop, index: int) -> int:
    """Gives the size of the main display, of all displays together, or of the window's frame."""
    if system.HAS_WINDOWS_API and index not in (SM_CXSCREEN, SM_CYSCREEN):
        return ask_windows("GetSystemMetrics", index)
    if index in (SM_CYCAPTION, SM_CXFIXEDFRAME, SM_CYFIXEDFRAME, SM_CXFRAME, SM_CYFRAME):
        side, top, _, _ = desktop.borders()
        return top - side if index == SM_CYCAPTION else side
    main, *_ = areas = monitor_areas()
    lefts, tops, rights, bottoms = zip(*(area.edges for area in areas), strict=True)
    everything = min(lefts), min(tops), max(rights) - min(lefts), max(bottoms) - min(tops)
    metrics: dict[int, int] = {
        **dict.fromkeys((SM_CXSCREEN, SM_CXFULLSCREEN), main.width),
        **dict.fromkeys((SM_CYSCREEN, SM_CYFULLSCREEN), main.height),
        **dict(enumerate(everything, SM_XVIRTUALSCREEN)),
        SM_CMONITORS: len(areas),
        SM_MOUSEPRESENT: 1,
    }
    return metrics.get(index, 0)


def area_of(desktop: Desktop, hwnd: int, *, with_frame: bool = False) -> Area | None:
    if hwnd == desktop.handle:
        return monitor_areas()[0]._replace(x=0, y=0)
    if desktop.is_own(hwnd):
        return desktop.outside() if with_frame else desktop.inside()
    return None


@exported("GetClientRect")
def get_client_rect(desktop: Desktop, hwnd: int, rect: memoryview) -> int:
    """Writes 0, 0 and the size of the window's inside, or of the main display."""
    if not (area := area_of(desktop, hwnd)):
        return ask_windows("GetClientRect", hwnd, rect)
    write_ints(rect, 0, 0, area.width, area.height)
    return True


@exported("GetWindowRect")
def get_window_rect(desktop: Desktop, hwnd: int, rect: memoryview) -> int:
    """Writes the four edges of the window with its frame, or of the main display."""
    if not (area := area_of(desktop, hwnd, with_frame=True)):
        return ask_windows("GetWindowRect", hwnd, rect)
    write_ints(rect, *area.edges)
    return True


# Changing the window

GWL_STYLE = -16
WS_POPUP, WS_VISIBLE, WS_CAPTION, WS_SYSMENU = 0x80000000, 0x10000000, 0xC00000, 0x80000
WS_THICKFRAME, WS_MINIMIZEBOX, WS_MAXIMIZEBOX = 0x40000, 0x20000, 0x10000
FULL_SCREEN, FIXED, RESIZABLE, BORDERLESS = 1, 2, 3, 4
STYLES = {
    FULL_SCREEN: WS_POPUP,
    FIXED: WS_CAPTION | WS_SYSMENU | WS_MINIMIZEBOX,
    RESIZABLE: WS_CAPTION | WS_SYSMENU | WS_MINIMIZEBOX | WS_THICKFRAME | WS_MAXIMIZEBOX,
    BORDERLESS: WS_POPUP,
}
SWP_NOSIZE, SWP_NOMOVE, SWP_NOZORDER, SWP_SHOWWINDOW, SWP_HIDEWINDOW = 1, 2, 4, 0x40, 0x80
HWND_BOTTOM, HWND_TOPMOST, HWND_NOTOPMOST = 1, -1, -2
SW_HIDE, SW_MAXIMIZE = 0, 3
MINIMIZING, RESTORING = (2, 6, 7, 11), (1, 4, 9, 10)


@exported("GetWindowLongA", "GetWindowLongW")
def get_window_long(desktop: Desktop, hwnd: int, index: int) -> int:
    """With the index -16, gives the window's style."""
    real = ask_windows("GetWindowLongW", hwnd, index)
    if real or index != GWL_STYLE or not desktop.is_own(hwnd):
        return real
    return STYLES[lib.bb_GetWindowMode()] | WS_VISIBLE * desktop.is_visible()


@exported("SetWindowLongA", "SetWindowLongW")
def set_window_long(desktop: Desktop, hwnd: int, index: int, value: int) -> int:
    """With the index -16, makes the window borderless, fixed or resizable, as its style says."""
    if index != GWL_STYLE or not desktop.is_own(hwnd):
        return ask_windows("SetWindowLongW", hwnd, index, value)
    desktop.window()
    former = get_window_long(desktop, hwnd, index)
    if lib.bb_GetWindowMode() != FULL_SCREEN:
        has_caption = value & WS_CAPTION == WS_CAPTION
        lib.bb_SetWindowMode(
            RESIZABLE if value & WS_THICKFRAME else FIXED if has_caption else BORDERLESS
        )
        ask_windows("SetWindowLongW", hwnd, index, value | former & WS_VISIBLE)  # for the rest
    return former


@exported("SetWindowPos")
def set_window_pos(
    desktop: Desktop, hwnd: int, after: int, x: int, y: int, width: int, height: int, flags: int
) -> int:
    """Moves, sizes, shows or hides the window, or keeps it on top. The picture is scaled to fit."""
    if not desktop.is_own(hwnd):
        return ask_windows("SetWindowPos", hwnd, after, x, y, width, height, flags)
    if not (own := desktop.window()):
        return True
    area = desktop.outside()
    if not flags & SWP_NOMOVE:
        area = area._replace(x=x, y=y)
    if not flags & SWP_NOSIZE:
        largest = lib.BB_MAX_PICTURE_SIDE
        area = area._replace(width=min(width, largest), height=min(height, largest))
    own.put(area.within(*desktop.borders()))
    if not flags & SWP_NOZORDER and after in (HWND_BOTTOM, HWND_TOPMOST, HWND_NOTOPMOST):
        own.frame.keep_on_top(after == HWND_TOPMOST)
    if flags & (SWP_SHOWWINDOW | SWP_HIDEWINDOW):
        own.frame.show(not flags & SWP_HIDEWINDOW)
    ask_windows("SetWindowPos", hwnd, after, 0, 0, 0, 0, flags | SWP_NOMOVE | SWP_NOSIZE)
    return True


@exported("ShowWindow")
def show_window(desktop: Desktop, hwnd: int, how: int) -> int:
    """Hides, shows, minimises, maximises or restores the window. Tells whether it was visible."""
    if not desktop.is_own(hwnd):
        return ask_windows("ShowWindow", hwnd, how)
    was_visible = desktop.is_visible()
    if own := desktop.window():
        own.frame.show(how != SW_HIDE)
        if how == SW_MAXIMIZE:
            own.frame.maximize()
        elif how in MINIMIZING:
            own.frame.minimize()
        elif how in RESTORING:
            own.frame.restore()
    return was_visible


# The mouse and the keyboard

IS_DOWN, WAS_PRESSED = -0x8000, 1
US_KEYBOARD = 0x04090409
KEY_TO_SCAN_CODE, SCAN_CODE_TO_KEY, KEY_TO_CHARACTER, SCAN_CODE_TO_SIDED_KEY = range(4)


@exported("GetCursorPos")
def get_cursor_pos(desktop: Desktop, point: memoryview) -> int:
    """Writes the pointer's place on the desktop."""
    if not lib.bb_is_graphical and ask_windows("GetCursorPos", point):
        return True
    write_ints(point, *desktop.pointer())
    return True


@exported("ScreenToClient")
def screen_to_client(desktop: Desktop, hwnd: int, point: memoryview) -> int:
    """Turns a place on the desktop into one in the window."""
    if not (area := area_of(desktop, hwnd)):
        return ask_windows("ScreenToClient", hwnd, point)
    x, y = read_ints(point, 2)
    write_ints(point, x - area.x, y - area.y)
    return True


@exported("ClipCursor")
def clip_cursor(desktop: Desktop, preferences: Preferences, rect: memoryview) -> int:
    """Keeps the pointer in the window's part of a rectangle. 0 or the whole desktop frees it."""
    if not lib.bb_is_graphical:
        return ask_windows("ClipCursor", rect)
    left, top, right, bottom = read_ints(rect, 4) if rect else monitor_areas()[0].edges
    area, inside = Area(left, top, right - left, bottom - top), desktop.inside()
    preferences.locks_mouse = bool(rect) and not all(map(area.covers, monitor_areas()))
    if own := desktop.window():
        in_window = area._replace(x=left - inside.x, y=top - inside.y)
        own.pointer.confine(preferences.locks_mouse, in_window if preferences.locks_mouse else None)
    return True


@exported("GetAsyncKeyState")
def get_async_key_state(desktop: Desktop, key: int) -> int:
    """Is negative while a virtual key or mouse button is down, and odd if it was up last time."""
    if not (lib.bb_is_graphical and lib.bb_InFocus()):
        return int(ffi.cast("short", ask_windows("GetAsyncKeyState", key)))
    if key in virtual_keys.MOUSE_BUTTONS:
        is_down = bool(lib.bb_MouseDown(virtual_keys.MOUSE_BUTTONS[key]))
    else:
        is_down = any(map(lib.bb_KeyDown, virtual_keys.scan_codes(key, desktop.layout)))
    was_down, desktop.keys_seen_down[key] = desktop.keys_seen_down.get(key), is_down
    return (IS_DOWN if was_down else IS_DOWN | WAS_PRESSED) if is_down else 0


@exported("LoadKeyboardLayoutA", "LoadKeyboardLayoutW")
def load_keyboard_layout(name: Pointer, flags: int) -> int:
    """Gives a layout's handle. On Linux any but `00000409`, the US one, is the user's own."""
    is_wide = isinstance(name, memoryview) and bytes(name[1:2]) == b"\0"
    text = wide(name) if is_wide else narrow(name)
    if system.HAS_WINDOWS_API:
        return ask_windows("LoadKeyboardLayoutW", text, flags)
    try:
        return 0x10001 * (int(text, 16) & 0xFFFF)
    except ValueError:
        return 0


@exported("MapVirtualKeyA", "MapVirtualKeyW", "MapVirtualKeyExA", "MapVirtualKeyExW")
def map_virtual_key(desktop: Desktop, code: int, kind: int, keyboard: int) -> int:
    """Turns a virtual key into its scan code or its character, or a scan code into its key."""
    if system.HAS_WINDOWS_API:
        return ask_windows("MapVirtualKeyExW", code, kind, keyboard or current_keyboard())
    layout = virtual_keys.US_LAYOUT if keyboard == US_KEYBOARD else desktop.layout
    if kind == KEY_TO_SCAN_CODE:
        return min(virtual_keys.scan_codes(code, layout), default=0) & ~virtual_keys.EXTENDED
    if kind == KEY_TO_CHARACTER:
        return virtual_keys.CHARACTERS.get(code, 0)
    key = virtual_keys.key_at(code, layout)
    return {SCAN_CODE_TO_KEY: virtual_keys.without_side(key), SCAN_CODE_TO_SIDED_KEY: key}.get(
        kind, 0
    )


def current_keyboard() -> int:
    return ask_windows("GetKeyboardLayout", 0)


# The clipboard. On Windows it is really held open, for the system's functions for other formats.

CF_UNICODETEXT = 13
TEXT_FORMATS = 1, 7, CF_UNICODETEXT


def uses_windows_clipboard() -> bool:
    return system.HAS_WINDOWS_API and has_display()


def clipboard_let_go() -> AbstractContextManager[object]:
    """SDL opens it for itself."""
    stack = ExitStack()
    if uses_windows_clipboard() and ask_windows("CloseClipboard"):
        stack.callback(ask_windows, "OpenClipboard", 0)
    return stack


def clipboard_text() -> bytes:
    if not has_display():
        return take(lib.bb_GetClipboardContents())
    from blitzrt.window import clipboard

    with clipboard_let_go():
        return clipboard.read()


def set_clipboard_text(text: bytes) -> None:
    text = text.replace(b"\r\n", b"\n")
    if not has_display():
        lib.bb_SetClipboardContents(ffi.gc(new_string(text), lib.bb_string_release))
        return
    from blitzrt.window import clipboard

    with clipboard_let_go():
        clipboard.write(text)


@exported("OpenClipboard")
def open_clipboard(hwnd: int) -> int:
    """Gives 1, unless another program on Windows has the clipboard open."""
    return ask_windows("OpenClipboard", hwnd) if uses_windows_clipboard() else True


@exported("CloseClipboard")
def close_clipboard() -> int:
    """Lets other programs open the clipboard again."""
    return ask_windows("CloseClipboard") if uses_windows_clipboard() else True


@exported("EmptyClipboard")
def empty_clipboard() -> int:
    """Empties the clipboard."""
    if uses_windows_clipboard():
        return ask_windows("EmptyClipboard")
    set_clipboard_text(b"")
    return True


@exported("IsClipboardFormatAvailable")
def is_clipboard_format_available(kind: int) -> int:
    """With the format 1, 7 or 13, tells whether the clipboard holds text."""
    if kind in TEXT_FORMATS:
        return bool(clipboard_text())
    return ask_windows("IsClipboardFormatAvailable", kind)


@exported("GetClipboardData")
def get_clipboard_data(kind: int) -> bytes | int:
    """Gives the clipboard's text, with Windows' line ends, if it is declared to give a string."""
    if kind in TEXT_FORMATS:
        return clipboard_text().replace(b"\n", b"\r\n")
    return ask_windows("GetClipboardData", kind)


@exported("SetClipboardData", "SetClipboardDataA")
def set_clipboard_data(kind: int, data: Pointer) -> int:
    """Puts the text of a string or a bank on the clipboard."""
    if kind not in TEXT_FORMATS or isinstance(data, int):
        return ask_windows("SetClipboardData", kind, data)
    set_clipboard_text(encode(wide(data) if kind == CF_UNICODETEXT else narrow(data)))
    return True


# Dialogs

ANSWERS = ["OK", "Cancel", "Abort", "Retry", "Ignore", "Yes", "No", "", "", "Try Again", "Continue"]
"""Their numbers count from 1."""
BUTTONS = {
    1: ("OK", "Cancel"),
    2: ("Abort", "Retry", "Ignore"),
    3: ("Yes", "No", "Cancel"),
    4: ("Yes", "No"),
    5: ("Retry", "Cancel"),
    6: ("Cancel", "Try Again", "Continue"),
}
ICONS = {1: "error", 3: "warning"}
TITLE_FOR_NULL = "Error"


def message_box(hwnd: int, text: str, title: str, style: int) -> int:
    labels = BUTTONS.get(style & 15, ("OK",))
    default = dict(enumerate(labels)).get(style >> 8 & 15, labels[0])
    if lib.bb_settings.frames or lib.bb_settings.keys or not has_display():
        note(f'nobody is there to answer "{title}: {text}", so the answer is {default}')
        return 1 + ANSWERS.index(default)
    if system.HAS_WINDOWS_API:
        return ask_windows("MessageBoxW", hwnd, text, title, style)
    from blitzrt.window.dialog import ask

    answer = ask(title, text, ICONS.get(style >> 4 & 15, "information"), labels, default)
    return 1 + ANSWERS.index(answer or ("Cancel" if "Cancel" in labels else labels[-1]))


@exported("MessageBoxA")
def message_box_a(hwnd: int, text: Pointer, title: Pointer, style: int) -> int:
    """Shows a dialog, and gives the chosen button. A headless or scripted run takes the default."""
    return message_box(hwnd, narrow(text), TITLE_FOR_NULL if title == 0 else narrow(title), style)


@exported("MessageBoxW")
def message_box_w(hwnd: int, text: Pointer, title: Pointer, style: int) -> int:
    """The same, with UTF-16 in a bank."""
    return message_box(hwnd, wide(text), TITLE_FOR_NULL if title == 0 else wide(title), style)
