"""Runs in a program's host, where each AppTitle then works one of SDL's virtual devices."""

import ctypes

from blitzrt.window.library import sdl
from blitzrt.window.preferences import window_title
from blitzrt.window.window import Window

SONY, DUALSENSE = 0x054C, 0x0CE6
devices = {}  # by name: the SDL_Joystick, and what must outlive it


def note_rumble(_data, heavy, light):
    with open("rumble.log", "a") as log:  # noqa: PTH123
        log.write(f"{heavy} {light}\n")
    return 0


def plug(name, kind, vendor=0, product=0):
    description = sdl.SDL_VirtualJoystickDesc(
        version=1, type=kind, naxes=6, nbuttons=15, vendor_id=vendor, product_id=product
    )
    description.name = name.encode()
    if vendor:
        description.Rumble = type(description.Rumble)(note_rumble)
    index = sdl.SDL_JoystickAttachVirtualEx(ctypes.byref(description))
    devices[name] = sdl.SDL_JoystickOpen(index), description


def unplug(name):
    wanted = sdl.SDL_JoystickInstanceID(devices[name][0])
    ids = [sdl.SDL_JoystickGetDeviceInstanceID(i) for i in range(sdl.SDL_NumJoysticks())]
    sdl.SDL_JoystickDetachVirtual(ids.index(wanted))


def obey(_window):
    match window_title().split():
        case ["plug", "pad"]:
            plug("pad", sdl.SDL_JOYSTICK_TYPE_GAMECONTROLLER, SONY, DUALSENSE)
        case ["plug", name]:
            plug(name, sdl.SDL_JOYSTICK_TYPE_FLIGHT_STICK)
        case ["unplug", name]:
            unplug(name)
        case ["press", control]:
            button = sdl.SDL_GameControllerGetButtonFromString(control.encode())
            sdl.SDL_JoystickSetVirtualButton(devices["pad"][0], button, 1)
        case ["tilt", control, value]:
            axis = sdl.SDL_GameControllerGetAxisFromString(control.encode())
            sdl.SDL_JoystickSetVirtualAxis(devices["pad"][0], axis, int(value))


Window.retitle = obey
