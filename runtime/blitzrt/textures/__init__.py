"""Textures: what a file and its flags come to, and who holds the result.

A load has three steps. `picture_files` reads the file and checks its header. `preparing` makes
the mip chain, and may run on any thread. `store` makes the texture, on the program's own
thread, and hands the chain to `residency`, which from then on decides where the texels are.
"""
