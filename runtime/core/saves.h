// Keeps a program that is stopped from leaving half a save.
//
// Files are written in place, so that a log can be read while it grows. A save differs from a log
// only in being closed soon. So while a file is young and busy the program is given time, and what
// the file has overwritten is kept in memory until it is closed.
#ifndef CORE_SAVES_H
#define CORE_SAVES_H

#include "blitz/platform/files.h"

typedef struct Save Save;

// Both open a file as bb_file_open does, and set `save`: NULL unless the file is a regular one.
FILE *save_create(const char *path, Save **save);
FILE *save_open(const char *path, Save **save);

// Each does nothing with NULL.
void save_before_write(Save *save, const void *bytes, int32_t count);
void save_moved(Save *save); // by a seek or a read
void save_write_failed(Save *save);
// After its file is closed. If a write has failed, the older contents come back.
void save_finish(Save *save);

// Whether a young file has been written lately. Safe in a signal handler.
bool saves_in_progress(void);
// For a program that ends with files open: writes them out, and gives those that do not fit their
// older contents back.
void saves_flush(void);
// For a program that is stopped, once its files are flushed. Where an open file may be half a save,
// both versions are kept.
void saves_rescue(void);

#endif
