// Saving pictures
#ifndef BLITZ_COMMANDS_SAVING_H
#define BLITZ_COMMANDS_SAVING_H

#include "blitz/string.h"

/// Saves a buffer in the format that the file's ending names; 1 if it was written, else 0.
BB_PYTHON BBInt bb_SaveBuffer(BBBufferHandle buffer, BBString *file,
                              BBString *settings BB_DEFAULT(""));
/// Saves a frame of an image, like SaveBuffer.
BB_PYTHON BBInt bb_SaveImage(BBImageHandle image, BBString *file, BBInt frame BB_DEFAULT(0),
                             BBString *settings BB_DEFAULT(""));
/// Saves a frame of a texture, like SaveBuffer; 0 if there is no such frame.
BB_EXTENSION BB_PYTHON BBInt bb_SaveTexture(BBTextureHandle texture, BBString *file,
                                            BBInt frame BB_DEFAULT(0),
                                            BBString *settings BB_DEFAULT(""));
/// Makes later saves return at once and use other threads. A debug build takes no notice.
BB_EXTENSION BB_PYTHON void bb_AsyncSaving(BBInt enabled);
/// The number of asynchronous saves that have not finished.
BB_EXTENSION BB_PYTHON BBInt bb_SavesPending(void);
/// The number of asynchronous saves that have failed.
BB_EXTENSION BB_PYTHON BBInt bb_SavesFailed(void);

#endif
