"""The mouse: its place in the program's picture, and its capture for mouse-look."""

from ctypes import c_int
from typing import Any

from blitzrt.native import lib
from blitzrt.renderer.presenter import letterbox
from blitzrt.window.area import Area
from blitzrt.window.library import Handle, sdl

BUTTONS = {sdl.SDL_BUTTON_RIGHT: 2, sdl.SDL_BUTTON_MIDDLE: 3}


class Pointer:
    def __init__(self, window: Handle, may_move: bool) -> None:
        self._window = window
        self._may_move = may_move
        self.picture_size = 1, 1
        self._wants_capture = False
        self._is_captured = False
        self._place: tuple[int, int] | None = None  # in the window

    def fit(self, picture_size: tuple[int, int]) -> None:
        """There is a new mode, in which a pointer that stands still has a new place."""
        self.picture_size = picture_size
        if sdl.SDL_GetMouseFocus():
            x, y = c_int(), c_int()
            sdl.SDL_GetMouseState(x, y)
            lib.bb_report_mouse_motion(*self._in_picture(x.value, y.value), 0, 0)

    def on_motion(self, event: Any) -> None:
        if self._is_captured:
            step = event.xrel, event.yrel
        else:
            # SDL's own steps jump where the pointer was given back.
            x, y = self._place or (event.x, event.y)
            step = event.x - x, event.y - y
            self._place = event.x, event.y
        lib.bb_report_mouse_motion(*self._in_picture(event.x, event.y), *step)

    def on_leave(self) -> None:
        self._place = None

    def on_button(self, event: Any) -> None:
        button = BUTTONS.get(event.button, event.button)
        lib.bb_report_mouse_button(button, event.state == sdl.SDL_PRESSED)

    def on_wheel(self, event: Any) -> None:
        lib.bb_report_mouse_wheel(event.preciseY)

    def show(self, visible: bool) -> None:
        sdl.SDL_ShowCursor(visible)

    def move(self, x: int, y: int) -> bool:
        """Return whether the pointer has moved."""
        if not (self._may_move and sdl.SDL_GetKeyboardFocus()):
            return False
        self._place = self.in_window(x, y)
        was_visible = sdl.SDL_ShowCursor(sdl.SDL_QUERY)
        self.show(False)  # XWayland moves only a hidden pointer
        sdl.SDL_WarpMouseInWindow(self._window, *self._place)
        self.show(was_visible)
        # What is still on its way is from before, or the echo of this move.
        sdl.SDL_PumpEvents()
        sdl.SDL_FlushEvent(sdl.SDL_MOUSEMOTION)
        return True

    def on_desktop(self) -> tuple[int, int] | None:
        """Return its place while that is outside the window, if the desktop tells."""
        if sdl.SDL_GetMouseFocus() or not self._may_move:
            return None
        x, y = c_int(), c_int()
        sdl.SDL_GetGlobalMouseState(x, y)
        return x.value, y.value

    def confine(self, wanted: bool, to: Area | None = None) -> None:
        """SDL lets go while another window has the focus. The area is a part of the window."""
        sdl.SDL_SetWindowMouseRect(self._window, sdl.SDL_Rect(*to) if to else None)
        sdl.SDL_SetWindowMouseGrab(self._window, wanted)

    def capture(self, wanted: bool) -> None:
        self._wants_capture = wanted
        self.follow_focus()

    def follow_focus(self) -> None:
        """The pointer is only ever held while the window has the keyboard."""
        captured = self._wants_capture and bool(sdl.SDL_GetKeyboardFocus())
        if captured != self._is_captured:
            self._is_captured, self._place = captured, None
            sdl.SDL_SetRelativeMouseMode(captured)

    def _picture_area(self) -> tuple[int, int, int, int]:
        width, height = c_int(), c_int()
        sdl.SDL_GetWindowSize(self._window, width, height)
        return letterbox(self.picture_size, (width.value, height.value))

    def _in_picture(self, x: int, y: int) -> tuple[int, int]:
        left, top, shown_width, shown_height = self._picture_area()
        width, height = self.picture_size
        return rescale(x - left, shown_width, width), rescale(y - top, shown_height, height)

    def in_window(self, x: int, y: int) -> tuple[int, int]:
        left, top, shown_width, shown_height = self._picture_area()
        width, height = self.picture_size
        return left + rescale(x, width, shown_width), top + rescale(y, height, shown_height)


def rescale(pixel: int, length: int, new_length: int) -> int:
    """Return the pixel under the middle of this one, or the nearest that there is."""
    return int((min(max(pixel, 0), length - 1) + 0.5) * new_length / length)
