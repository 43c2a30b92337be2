"""The program's window. There is one for all its graphics modes."""

from __future__ import annotations

from itertools import zip_longest
from typing import TYPE_CHECKING, Any

from blitzrt.encoding import decode, encode
from blitzrt.errors import BlitzError
from blitzrt.native import CData, ffi, lib, string_bytes
from blitzrt.renderer.presenter import letterbox
from blitzrt.window.joysticks import JoystickState, read_joysticks
from blitzrt.window.library import glfw
from blitzrt.window.scan_codes import SCAN_CODES

if TYPE_CHECKING:
    from blitzrt.host import Host

USUAL_REFRESH_RATE = 60


def title() -> str:
    return decode(string_bytes(lib.bb_app_title)) if lib.bb_app_title else "Blitz Runtime Window"


def present_info(window: Any) -> dict[str, Any]:
    """Describe a window as wgpu wants it."""
    if glfw.get_platform() == glfw.PLATFORM_WAYLAND:
        platform, display = "wayland", glfw.get_wayland_display()
        surface = glfw.get_wayland_window(window)
    else:
        platform, display = "x11", glfw.get_x11_display()
        surface = glfw.get_x11_window(window)
    return {"method": "screen", "platform": platform, "window": surface, "display": display}


class Window:
    """GLFW must have been started."""

    def __init__(self, host: Host) -> None:
        self._renderer = host.renderer
        self._picture_size = 1, 1
        self._suspends = False
        self._pointer: tuple[float, float] | None = None
        self._joystick_count = 0

        glfw.window_hint(glfw.CLIENT_API, glfw.NO_API)
        glfw.window_hint(glfw.VISIBLE, False)
        glfw.window_hint(glfw.AUTO_ICONIFY, False)
        self._window = glfw.create_window(*self._picture_size, title(), None, None)
        if not self._window:
            raise BlitzError(f"the window cannot be opened: {glfw.get_error()[1]!r}")
        glfw.set_key_callback(self._window, self._on_key)
        glfw.set_char_callback(self._window, self._on_character)
        glfw.set_mouse_button_callback(self._window, self._on_mouse_button)
        glfw.set_scroll_callback(self._window, lambda _, _x, y: lib.bb_report_mouse_wheel(y))
        glfw.set_window_refresh_callback(self._window, lambda _: lib.bb_report_exposure())
        glfw.set_framebuffer_size_callback(self._window, lambda *_: lib.bb_report_exposure())
        self._renderer.attach_window(present_info(self._window))
        host.on_exit.callback(self._close)

    def _close(self) -> None:
        if lib.bb_display_lost:
            return
        self._renderer.detach_window()
        glfw.destroy_window(self._window)

    def set_mode(self, mode: CData) -> int:
        """Return the display's refresh rate."""
        self._picture_size = mode.width, mode.height
        self._suspends = mode.suspends
        monitor = glfw.get_primary_monitor()
        desktop = glfw.get_video_mode(monitor) if monitor else None
        glfw.set_window_attrib(self._window, glfw.RESIZABLE, mode.style != lib.BB_WINDOW_FIXED)
        if desktop and mode.style == lib.BB_WINDOW_FULL_SCREEN:
            self._place(monitor, 0, 0, *desktop.size)
        else:
            left, top, width, height = glfw.get_monitor_workarea(monitor) if monitor else (0,) * 4
            x = left + max(width - mode.width, 0) // 2
            y = top + max(height - mode.height, 0) // 2
            self._place(None, x, y, mode.width, mode.height)
        glfw.show_window(self._window)
        self._pointer = None
        lib.bb_report_exposure()
        return (desktop and desktop.refresh_rate) or USUAL_REFRESH_RATE

    def _place(self, monitor: Any, x: int, y: int, width: int, height: int) -> None:
        glfw.set_window_monitor(self._window, monitor, x, y, width, height, glfw.DONT_CARE)

    def retitle(self) -> None:
        glfw.set_window_title(self._window, title())

    def present(self, canvas: CData, vsync: bool, gamma: bytes | None) -> None:
        self._renderer.present(canvas, glfw.get_framebuffer_size(self._window), vsync, gamma)

    def poll(self, with_joysticks: bool) -> bool:
        """Report what has happened to the engine, and return whether the window is still open."""
        glfw.poll_events()
        while self._suspends and not (self._has(glfw.FOCUSED) or self._is_closed()):
            glfw.wait_events()
        self._report_pointer()
        if with_joysticks:
            self._report_joysticks()
        return not self._is_closed()

    def _has(self, attribute: int) -> bool:
        return bool(glfw.get_window_attrib(self._window, attribute))

    def _is_closed(self) -> bool:
        return bool(glfw.window_should_close(self._window))

    def _picture_area(self) -> tuple[int, int, int, int]:
        return letterbox(self._picture_size, glfw.get_window_size(self._window))

    def _report_pointer(self) -> None:
        # Asked for, not taken from events: those from before a MoveMouse may arrive after it.
        pointer = glfw.get_cursor_pos(self._window)
        if pointer == self._pointer or not (self._has(glfw.FOCUSED) or self._has(glfw.HOVERED)):
            return
        self._pointer = pointer
        left, top, *shown_size = self._picture_area()
        x, y = (
            min(max(int((offset + 0.5) * size / shown), 0), size - 1)
            for offset, size, shown in zip(
                (pointer[0] - left, pointer[1] - top), self._picture_size, shown_size, strict=True
            )
        )
        lib.bb_report_mouse_position(x, y)

    def move_pointer(self, x: int, y: int) -> None:
        left, top, shown_width, shown_height = self._picture_area()
        width, height = self._picture_size
        glfw.set_cursor_pos(
            self._window,
            left + int((min(max(x, 0), width - 1) + 0.5) * shown_width / width),
            top + int((min(max(y, 0), height - 1) + 0.5) * shown_height / height),
        )
        # Where the pointer cannot be moved, its standing still must not read as a movement.
        self._pointer = glfw.get_cursor_pos(self._window)

    def show_pointer(self, visible: bool) -> None:
        mode = glfw.CURSOR_NORMAL if visible else glfw.CURSOR_HIDDEN
        glfw.set_input_mode(self._window, glfw.CURSOR, mode)

    def _report_joysticks(self) -> None:
        states = read_joysticks()
        ports = range(max(len(states), self._joystick_count))
        for port, state in zip_longest(ports, states, fillvalue=JoystickState()):
            lib.bb_report_joystick(port, ffi.new("BBJoystickState *", state))
        self._joystick_count = len(states)

    def _on_key(self, _window: Any, key: int, _code: int, action: int, modifiers: int) -> None:
        # A key without a scan code is reported as 0, since it may still type.
        lib.bb_report_key(SCAN_CODES.get(key, 0), action != glfw.RELEASE, action == glfw.REPEAT)
        control = modifiers & (glfw.MOD_CONTROL | glfw.MOD_ALT) == glfw.MOD_CONTROL
        if control and action != glfw.RELEASE and glfw.KEY_A <= key <= glfw.KEY_Z:
            lib.bb_report_typing(key - glfw.KEY_A + 1)

    def _on_character(self, _window: Any, code_point: int) -> None:
        for byte in encode(chr(code_point)):
            lib.bb_report_typing(byte)

    def _on_mouse_button(self, _window: Any, button: int, action: int, _modifiers: int) -> None:
        lib.bb_report_mouse_button(button + 1, action == glfw.PRESS)
