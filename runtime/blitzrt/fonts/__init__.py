"""Finds fonts by the names that Windows knows them by, and turns text into pictures of glyphs.

`font` draws unsmoothed cells with Pillow, as Windows would. `smooth` splits a line into runs of one
direction, script and face, which `typeface` shapes and draws with HarfBuzz. The engine keeps the
results of both.
"""
