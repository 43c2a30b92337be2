"""The commands declared BB_PYTHON: one module for each header in include/blitz/commands.

`bb_LoadTexture` is `load_texture` here. It takes the parts that it needs, under their names in
`blitzrt.parts`, and then the command's arguments, with strings as bytes. It stops the program by
raising BlitzError. `arguments` has the checks that several modules share.
"""
