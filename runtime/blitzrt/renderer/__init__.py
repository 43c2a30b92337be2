"""Draws the scene and the screen on the GPU, all on the program's own thread.

The way from RenderWorld to the screen:

1. The C engine culls the scene and sorts what is left into batches (include/blitz/draw.h).
2. `scene` uploads what changed and begins the pass; `materials` gives each material a pipeline,
   which `pipelines` and `shaders` make on first use; `batches` has the engine encode the draws.
3. `screens` keeps the GPU side of the screen's canvases, and lays 2D drawing over them: what
   the processor drew as an overlay, and what is blended as `quads` (include/blitz/quads.h).
4. `presenter` scales the front buffer into the window.
"""
