#include "blitz/loading.h"

#include "blitz/commands/loading.h"
#include "blitz/handles.h"
#include "blitz/host.h"
#include "blitz/screen.h"
#include "blitz/settings.h"

// While this is false, nothing here enters Python.
static bool may_be_loading;

static void finish(BBHandle handle) {
    BB_HOOK(loading, finish_load)(handle);
}

static void cancel(BBHandle handle) {
    BB_HOOK(loading, cancel_load)(handle);
}

static void advance(void) {
    may_be_loading = may_be_loading && BB_HOOK(loading, advance_loads)();
}

void bb_loading_begin(BBHandle handle) {
    may_be_loading = true;
    bb_handle_wait = finish;
    bb_handle_cancel = cancel;
    bb_on_flip(advance);
    bb_handle_set_pending(handle, true);
}

void bb_loading_choose_textures(void) {
    if (may_be_loading) {
        BB_HOOK(loading, choose_textures)();
    }
}

void bb_loading_settle(void) {
    if (may_be_loading) {
        BB_HOOK(loading, settle_loads)();
        may_be_loading = false;
    }
}

void bb_AsyncLoading(BBInt enabled) {
    bb_settings.async_load = enabled;
}

static bool is_ready(BBHandle handle, BBKind kind) {
    return bb_handle_peek(handle, kind) &&
           (!bb_handle_is_pending(handle) || BB_HOOK(loading, poll_load)(handle));
}

BBInt bb_TextureReady(BBTextureHandle texture) {
    return is_ready(texture, BB_KIND_TEXTURE);
}

BBInt bb_ImageReady(BBImageHandle image) {
    return is_ready(image, BB_KIND_IMAGE);
}

BBInt bb_EntityReady(BBEntityHandle entity) {
    return is_ready(entity, BB_KIND_ENTITY);
}
