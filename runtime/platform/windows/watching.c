// Windows finds a name in any letter case by itself, so folders are seldom searched.
#include "blitz/platform/watching.h"

int32_t bb_folder_watch(const char *path) {
    (void)path;
    return -1;
}

bool bb_folders_read_news(void (*visit)(int32_t folder, const char *name)) {
    (void)visit;
    return true;
}

void bb_folders_stop_watching(void) {
}
