"""The commands declared BB_PYTHON: one module for each header in include/blitz/commands.

`bb_LoadTexture` is `load_texture` here. It takes the Host and then the command's arguments, with
strings as bytes, and stops the program by raising BlitzError.
"""
