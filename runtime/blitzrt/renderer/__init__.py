"""Draws the scene and the screen on the GPU, all on the program's own thread.

The way from RenderWorld to the screen:

1. The C engine culls the scene and sorts what is left into batches (include/blitz/batches.h).
2. `scene` uploads what changed, and runs its list of passes on a `frame`. A pass has `painter`
   draw some of the batches. `materials` gives each material a pipeline, which `pipelines` and
   `surface_shaders` make on first use. `lighting` holds what the shaders know of lights, shadows
   and the `environment`, and `skinner` poses skins. `effects` has the passes for HDR, `bloom` and
   whole-picture shaders. `user_shaders` keeps the program's own shaders, whose `user_code` is
   joined to ours.
3. `screens` keeps the GPU side of the screen's canvases, and lays 2D drawing over them: what
   the processor drew as an overlay, and what is blended as `quads` (include/blitz/quads.h).
   `triangles` draws for the stand-in of FastImage.
4. `presenter` scales the front buffer into the window.
"""
