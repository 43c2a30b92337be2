"""The desktop, through SDL: the program's one window, the monitors and the input devices.

The engine keeps the state of keys, mouse and joysticks. This package only reports changes to it,
by way of include/blitz/window.h.
"""
