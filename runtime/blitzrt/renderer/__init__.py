"""Everything that touches wgpu, all of it on the program's own thread.

The way from RenderWorld to the screen:

1. The C engine culls the scene and sorts what is left into batches (include/blitz/draw.h).
2. `scene` uploads what changed and encodes the pass, with a fixed number of calls per batch.
   `pipelines` and `shaders` make a pipeline for each kind of material on first use.
3. `screens` keeps the GPU side of the screen's canvases, and lays 2D drawing over them.
4. `presenter` scales the front buffer into the window.
"""
