// Asynchronous loading
#ifndef BLITZ_COMMANDS_LOADING_H
#define BLITZ_COMMANDS_LOADING_H

#include "blitz/base.h"

/// Makes later loads of textures, images, models and levels return at once and use other threads.
BB_EXTENSION BB_ENGINE void bb_AsyncLoading(BBInt enabled);
/// Whether a texture has finished loading; 0 for a bad handle. Never waits.
BB_EXTENSION BB_ENGINE BBInt bb_TextureReady(BBTextureHandle texture);
/// Whether an image has finished loading; 0 for a bad handle. Never waits.
BB_EXTENSION BB_ENGINE BBInt bb_ImageReady(BBImageHandle image);
/// Whether an entity and its textures have finished loading; 0 for a bad handle. Never waits.
BB_EXTENSION BB_ENGINE BBInt bb_EntityReady(BBEntityHandle entity);

#endif
