"""The GPU as a device: choosing a driver, and allocating, filling and reading its memory.

Nothing here knows of scenes or of Blitz's textures. All of it runs on the program's own thread.
"""
