"""The desktop, through GLFW: the program's one window, the display's modes and the joysticks.

The engine keeps the state of keys, mouse and joysticks. This package only reports changes to it,
by way of include/blitz/window.h.
"""
