"""The program's window. There is one for all its graphics modes."""

from __future__ import annotations

from typing import TYPE_CHECKING

from blitzrt.errors import BlitzError
from blitzrt.native import CData, lib
from blitzrt.window.area import Area
from blitzrt.window.frame import Frame
from blitzrt.window.keyboard import Keyboard
from blitzrt.window.library import sdl, surface_of
from blitzrt.window.monitor import Monitor
from blitzrt.window.platform import window_system
from blitzrt.window.pointer import Pointer
from blitzrt.window.preferences import Preferences, window_title

if TYPE_CHECKING:
    from blitzrt.kernels import Pixels
    from blitzrt.renderer.renderer import Renderer

PAUSE_SLICE_MS = 50


class Window:
    """There must be a display."""

    def __init__(self, renderer: Renderer, preferences: Preferences) -> None:
        system = window_system()
        assert system
        self._system = system
        self._renderer = renderer
        self._preferences: Preferences | None = preferences  # until it is first shown
        self._suspends = False
        self._has_picture = False
        self.has_had_focus = False
        self._is_asked_to_close = False  # since it last had the focus
        self._event = sdl.SDL_Event()

        flags = sdl.SDL_WINDOW_HIDDEN | sdl.SDL_WINDOW_ALLOW_HIGHDPI
        middle = sdl.SDL_WINDOWPOS_CENTERED_DISPLAY(preferences.first_monitor)
        self._window = sdl.SDL_CreateWindow(window_title().encode(), middle, middle, 1, 1, flags)
        if not self._window:
            cause = sdl.SDL_GetError().decode(errors="replace")
            raise BlitzError(f"the window cannot be opened: {cause}")
        system.game_window = self._window
        self.pointer = Pointer(self._window, may_move=system.allows_placing)
        self._keyboard = Keyboard(system.types_shortcuts)
        self.frame = Frame(self._window, system)
        renderer.attach_window(system.present_info(self._window))

    @property
    def native_handle(self) -> int:
        return int(self._system.present_info(self._window)["window"])

    def _apply(self, preferences: Preferences) -> None:
        """More may have been asked for since the window was made, if that was for its handle."""
        if self.monitor.index != preferences.first_monitor:
            middle = sdl.SDL_WINDOWPOS_CENTERED_DISPLAY(preferences.first_monitor)
            sdl.SDL_SetWindowPosition(self._window, middle, middle)
        self.retitle()
        self.pointer.confine(preferences.locks_mouse)
        if preferences.icon is not None:
            self.set_icon(preferences.icon)

    def close(self) -> None:
        if lib.bb_display_lost:
            return
        self.pointer.capture(False)
        self._renderer.detach_window()
        self._system.game_window = None
        sdl.SDL_DestroyWindow(self._window)
        sdl.SDL_PumpEvents()  # which sends that on its way

    def set_mode(self, mode: CData) -> None:
        if self._preferences:
            self._apply(self._preferences)
            self._preferences = None
        self._suspends = mode.suspends
        self.frame.set_mode(mode)
        sdl.SDL_ShowWindow(self._window)
        self._settle((mode.width, mode.height))

    def adjust(self, mode: CData) -> None:
        self.frame.adjust(mode)
        self._settle((mode.width, mode.height))

    def move_to(self, monitor_index: int) -> None:
        self.frame.move_to(Monitor(self._system, monitor_index))
        self._settle(self.pointer.picture_size)

    def put(self, area: Area) -> None:
        self.frame.put(area)
        self._settle(self.pointer.picture_size)

    @property
    def monitor(self) -> Monitor:
        return self.frame.monitor

    def _settle(self, picture_size: tuple[int, int]) -> None:
        self._take_events()
        self.pointer.fit(picture_size)
        lib.bb_report_refresh_rate(self.monitor.refresh_rate)
        self._report_size()

    def _report_size(self) -> None:
        lib.bb_report_window_size(*self.frame.size_in_pixels())
        lib.bb_report_exposure()

    def set_icon(self, pixels: Pixels) -> None:
        height, width, _ = pixels.shape
        with surface_of(pixels.tobytes(), width, height) as icon:
            sdl.SDL_SetWindowIcon(self._window, icon)

    def retitle(self) -> None:
        sdl.SDL_SetWindowTitle(self._window, window_title().encode())

    def present(self, canvas: CData, vsync: bool, gamma: bytes | None) -> None:
        if self.frame.is_visible and self._system.can_show(self._window):
            self._renderer.present(canvas, self._system.size_in_pixels(self._window), vsync, gamma)
        self._has_picture = True
        self.frame.on_picture_shown()

    def poll(self) -> None:
        """Report what has happened to the engine."""
        self._take_events()
        while self._is_paused():
            lib.bb_interrupts_check()
            sdl.SDL_WaitEventTimeout(None, PAUSE_SLICE_MS)
            self._take_events()

    def _is_paused(self) -> bool:
        # Wayland shows a window, and gives it the focus, only once it has a picture.
        may_pause = self._suspends and self._has_picture and not self._is_asked_to_close
        return may_pause and not self._has_focus()

    def _has_focus(self) -> bool:
        return bool(sdl.SDL_GetWindowFlags(self._window) & sdl.SDL_WINDOW_INPUT_FOCUS)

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
                case sdl.SDL_TEXTEDITING | sdl.SDL_TEXTEDITING_EXT:
                    self._keyboard.on_composition(event)
                case sdl.SDL_WINDOWEVENT:
                    self._on_window_event(event.window.event)
                case sdl.SDL_QUIT:
                    lib.bb_display_lost = True
                    raise BlitzError("the display was lost")

    def _on_window_event(self, kind: int) -> None:
        match kind:
            case sdl.SDL_WINDOWEVENT_CLOSE:
                self._is_asked_to_close = True
                lib.bb_report_close_request()
            case sdl.SDL_WINDOWEVENT_EXPOSED | sdl.SDL_WINDOWEVENT_SIZE_CHANGED:
                self._report_size()
            case sdl.SDL_WINDOWEVENT_MOVED | sdl.SDL_WINDOWEVENT_DISPLAY_CHANGED:
                lib.bb_report_refresh_rate(self.monitor.refresh_rate)
            case sdl.SDL_WINDOWEVENT_FOCUS_GAINED | sdl.SDL_WINDOWEVENT_FOCUS_LOST:
                self._is_asked_to_close &= kind == sdl.SDL_WINDOWEVENT_FOCUS_LOST
                self.has_had_focus = True
                lib.bb_report_focus(self._has_focus())
                self.pointer.follow_focus()
            case sdl.SDL_WINDOWEVENT_LEAVE:
                self.pointer.on_leave()
