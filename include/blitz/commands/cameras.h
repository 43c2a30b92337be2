// Cameras
#ifndef BLITZ_COMMANDS_CAMERAS_H
#define BLITZ_COMMANDS_CAMERAS_H

#include "blitz/base.h"

/// Makes a camera that fills the current buffer's viewport and sees from 1 to 1000 away.
BB_ENGINE BBEntityHandle bb_CreateCamera(BBEntityHandle parent BB_DEFAULT(0));
/// Sets the magnification: at 1 the camera sees 90 degrees across.
BB_ENGINE void bb_CameraZoom(BBEntityHandle camera, BBFloat zoom);
/// Sets the nearest and farthest distance that is drawn.
BB_ENGINE void bb_CameraRange(BBEntityHandle camera, BBFloat near, BBFloat far);
/// Sets the background colour, from 0 to 255.
BB_ENGINE void bb_CameraClsColor(BBEntityHandle camera, BBFloat red, BBFloat green, BBFloat blue);
/// Sets whether the colours and the depths are cleared before drawing.
BB_ENGINE void bb_CameraClsMode(BBEntityHandle camera, BBInt cls_color, BBInt cls_zbuffer);
/// Sets the projection: 0 draws nothing, 1 perspective, 2 orthographic.
BB_ENGINE void bb_CameraProjMode(BBEntityHandle camera, BBInt mode);
/// Sets the part of the screen that the camera draws on.
BB_ENGINE void bb_CameraViewport(BBEntityHandle camera, BBInt x, BBInt y, BBInt width,
                                 BBInt height);
/// Has a camera always draw on a screen buffer, or on that of a texture with flag 4096; 0 undoes
/// it.
BB_EXTENSION BB_ENGINE void bb_SetCameraBuffer(BBEntityHandle camera, BBBufferHandle buffer);
/// Gives the buffer that SetCameraBuffer has set, or 0.
BB_EXTENSION BB_ENGINE BBBufferHandle bb_GetCameraBuffer(BBEntityHandle camera);
/// Sets the colour of fog, from 0 to 255.
BB_ENGINE void bb_CameraFogColor(BBEntityHandle camera, BBFloat red, BBFloat green, BBFloat blue);
/// Sets the distances at which fog starts and at which it hides everything.
BB_ENGINE void bb_CameraFogRange(BBEntityHandle camera, BBFloat near, BBFloat far);
/// Sets how fast exponential fog thickens with distance.
BB_EXTENSION BB_ENGINE void bb_CameraFogDensity(BBEntityHandle camera, BBFloat density);
/// Sets the fog: 0 none, 1 linear, 2 exponential (in the tss dialect), or 3 exponential squared (in
/// the tss dialect, or with CameraFogDensity).
BB_ENGINE void bb_CameraFogMode(BBEntityHandle camera, BBInt mode);
/// Gives the nearest distance that is drawn.
BB_EXTENSION BB_ENGINE BBFloat bb_GetCameraRangeNear(BBEntityHandle camera);
/// Gives the farthest distance that is drawn.
BB_EXTENSION BB_ENGINE BBFloat bb_GetCameraRangeFar(BBEntityHandle camera);
/// Gives the distance at which linear fog starts.
BB_EXTENSION BB_ENGINE BBFloat bb_GetCameraFogRangeNear(BBEntityHandle camera);
/// Gives the distance at which linear fog hides everything.
BB_EXTENSION BB_ENGINE BBFloat bb_GetCameraFogRangeFar(BBEntityHandle camera);
/// Finds where in the viewport a point of the world is seen.
BB_ENGINE void bb_CameraProject(BBEntityHandle camera, BBFloat x, BBFloat y, BBFloat z);
/// Gives the x of the last CameraProject.
BB_ENGINE BBFloat bb_ProjectedX(void);
/// Gives the y of the last CameraProject.
BB_ENGINE BBFloat bb_ProjectedY(void);
/// Gives the camera's near range, or 0 if the last point lay behind it or beyond its far range.
BB_ENGINE BBFloat bb_ProjectedZ(void);
/// Tells whether a mesh's box, or another entity's position, lies in the camera's field of view.
BB_ENGINE BBInt bb_EntityInView(BBEntityHandle entity, BBEntityHandle camera);

#endif
