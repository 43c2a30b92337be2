"""The program's window. There is one for all its graphics modes."""

from __future__ import annotations

from typing import TYPE_CHECKING

from blitzrt.encoding import decode
from blitzrt.errors import BlitzError
from blitzrt.native import CData, lib, string_bytes
from blitzrt.window.joysticks import Joysticks
from blitzrt.window.keyboard import Keyboard
from blitzrt.window.library import sdl
from blitzrt.window.monitor import Area, Monitor
from blitzrt.window.platform import window_system
from blitzrt.window.pointer import Pointer

if TYPE_CHECKING:
    from blitzrt.renderer.renderer import Renderer

PAUSE_SLICE_MS = 50


def title() -> str:
    return decode(string_bytes(lib.bb_app_title)) if lib.bb_app_title else "Blitz Runtime Window"


def centred(size: tuple[int, int], scale: float, room: Area) -> Area:
    """Return a window's area. It is enlarged only as far as it fits, and is never shrunk."""
    scale = max(1, min(scale, room.width / size[0], room.height / size[1]))
    width, height = round(size[0] * scale), round(size[1] * scale)
    x, y = max(room.width - width, 0) // 2, max(room.height - height, 0) // 2
    return Area(room.x + x, room.y + y, width, height)


class Window:
    """There must be a display."""

    def __init__(self, renderer: Renderer) -> None:
        system = window_system()
        assert system
        self._system = system
        self._renderer = renderer
        self._suspends = False
        self._has_picture = False
        self._is_closed = False
        self._event = sdl.SDL_Event()

        flags = sdl.SDL_WINDOW_HIDDEN | sdl.SDL_WINDOW_ALLOW_HIGHDPI
        middle = sdl.SDL_WINDOWPOS_CENTERED
        self._window = sdl.SDL_CreateWindow(title().encode(), middle, middle, 1, 1, flags)
        if not self._window:
            cause = sdl.SDL_GetError().decode(errors="replace")
            raise BlitzError(f"the window cannot be opened: {cause}")
        self.pointer = Pointer(self._window, may_move=system.allows_placing)
        self._keyboard = Keyboard()
        self._joysticks: Joysticks | None = None
        renderer.attach_window(system.present_info(self._window))

    def close(self) -> None:
        if lib.bb_display_lost:
            return
        self.pointer.capture(False)
        self._renderer.detach_window()
        sdl.SDL_DestroyWindow(self._window)
        sdl.SDL_PumpEvents()  # which sends that on its way

    def set_mode(self, mode: CData) -> None:
        size = mode.width, mode.height
        monitor = Monitor(self._system)
        self._suspends = mode.suspends
        if mode.style == lib.BB_WINDOW_FULL_SCREEN:
            self._fill(monitor)
        else:
            area = centred(size, self._system.desktop_scale(self._window), monitor.work_area)
            self._frame(area, resizable=mode.style == lib.BB_WINDOW_RESIZABLE)
        sdl.SDL_ShowWindow(self._window)
        self._take_events()
        self.pointer.fit(size)
        lib.bb_report_refresh_rate(monitor.refresh_rate)
        lib.bb_report_exposure()

    def _fill(self, monitor: Monitor) -> None:
        if not self._has(sdl.SDL_WINDOW_FULLSCREEN):
            self._place(monitor.area)  # without a window manager, nothing else would
            sdl.SDL_SetWindowFullscreen(self._window, sdl.SDL_WINDOW_FULLSCREEN_DESKTOP)
            sdl.SDL_DisableScreenSaver()

    def _frame(self, area: Area, resizable: bool) -> None:
        sdl.SDL_EnableScreenSaver()
        sdl.SDL_SetWindowFullscreen(self._window, 0)
        sdl.SDL_RestoreWindow(self._window)
        sdl.SDL_SetWindowResizable(self._window, resizable)
        self._place(area)

    def _place(self, area: Area) -> None:
        sdl.SDL_SetWindowSize(self._window, area.width, area.height)
        if self._system.allows_placing:
            sdl.SDL_SetWindowPosition(self._window, area.x, area.y)

    def _has(self, flag: int) -> bool:
        return bool(sdl.SDL_GetWindowFlags(self._window) & flag)

    def retitle(self) -> None:
        sdl.SDL_SetWindowTitle(self._window, title().encode())

    def present(self, canvas: CData, vsync: bool, gamma: bytes | None) -> None:
        if self._system.can_show(self._window):
            self._renderer.present(canvas, self._system.size_in_pixels(self._window), vsync, gamma)
        self._has_picture = True

    def poll(self, with_joysticks: bool) -> bool:
        """Report what has happened to the engine, and return whether the window is still open."""
        self._take_events()
        while self._is_paused():
            lib.bb_interrupts_check()
            sdl.SDL_WaitEventTimeout(None, PAUSE_SLICE_MS)
            self._take_events()
        if with_joysticks:
            self._joysticks = self._joysticks or Joysticks()
            self._joysticks.report()
        return not self._is_closed

    def _is_paused(self) -> bool:
        # Wayland shows a window, and gives it the focus, only once it has a picture.
        may_pause = self._suspends and self._has_picture and not self._is_closed
        return may_pause and not self._has(sdl.SDL_WINDOW_INPUT_FOCUS)

    def _take_events(self) -> None:
        event = self._event
        while sdl.SDL_PollEvent(event):
            match event.type:
                case sdl.SDL_MOUSEMOTION:
                    self.pointer.on_motion(event.motion)
                case sdl.SDL_MOUSEBUTTONDOWN | sdl.SDL_MOUSEBUTTONUP:
                    self.pointer.on_button(event.button)
                case sdl.SDL_MOUSEWHEEL:
                    self.pointer.on_wheel(event.wheel)
                case sdl.SDL_KEYDOWN | sdl.SDL_KEYUP:
                    self._keyboard.on_key(event.key)
                case sdl.SDL_TEXTINPUT:
                    self._keyboard.on_text(event.text)
                case sdl.SDL_WINDOWEVENT:
                    self._on_window_event(event.window.event)
                case sdl.SDL_QUIT:
                    lib.bb_display_lost = True
                    raise BlitzError("the display was lost")

    def _on_window_event(self, kind: int) -> None:
        match kind:
            case sdl.SDL_WINDOWEVENT_CLOSE:
                self._is_closed = True
            case sdl.SDL_WINDOWEVENT_EXPOSED | sdl.SDL_WINDOWEVENT_SIZE_CHANGED:
                lib.bb_report_exposure()
            case sdl.SDL_WINDOWEVENT_MOVED | sdl.SDL_WINDOWEVENT_DISPLAY_CHANGED:
                lib.bb_report_refresh_rate(Monitor(self._system).refresh_rate)
            case sdl.SDL_WINDOWEVENT_FOCUS_GAINED | sdl.SDL_WINDOWEVENT_FOCUS_LOST:
                self.pointer.follow_focus()
            case sdl.SDL_WINDOWEVENT_LEAVE:
                self.pointer.on_leave()
