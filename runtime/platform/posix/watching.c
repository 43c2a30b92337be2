#include "blitz/platform/watching.h"

#include <linux/magic.h>
#include <sys/inotify.h>
#include <sys/statfs.h>
#include <unistd.h>

static int news = -1;

// Another machine may write to these.
static bool is_remote(const char *path) {
    static const uint32_t remote[] = {NFS_SUPER_MAGIC, V9FS_MAGIC, 0xFF534D42 /* CIFS */,
                                      0xFE534D42 /* SMB2 */, 0x65735546 /* FUSE */};
    struct statfs system;
    bool found = statfs(path, &system) != 0;
    for (size_t index = 0; !found && index < sizeof remote / sizeof *remote; index++) {
        found = (uint32_t)system.f_type == remote[index];
    }
    return found;
}

int32_t bb_folder_watch(const char *path) {
    if (is_remote(path)) {
        return -1;
    }
    if (news < 0) {
        news = inotify_init1(IN_NONBLOCK | IN_CLOEXEC);
    }
    return inotify_add_watch(news, path, IN_CREATE | IN_MOVED_TO | IN_ONLYDIR);
}

bool bb_folders_read_news(void (*visit)(int32_t folder, const char *name)) {
    _Alignas(struct inotify_event) char bytes[4096];
    for (ssize_t count; (count = read(news, bytes, sizeof bytes)) > 0;) {
        for (const char *next = bytes; next < bytes + count;) {
            const struct inotify_event *event = (const struct inotify_event *)next;
            if (event->mask & IN_Q_OVERFLOW) {
                return false;
            }
            if (event->len) {
                visit(event->wd, event->name);
            }
            next += sizeof *event + event->len;
        }
    }
    return true;
}

void bb_folders_stop_watching(void) {
    close(news);
    news = -1;
}
