#include "draw/skins.h"

#include "blitz/arithmetic.h"
#include "blitz/host.h"

static void copy_skin(void *to, const BBSurface *surface, int32_t first, int32_t count) {
    const BBSkinning *skinning = surface->skinning;
    for (int32_t i = 0; i < count; i++) {
        ((BBSkinVertex *)to)[i] = (BBSkinVertex){skinning->at_rest->vertices.items[first + i],
                                                 *bb_influence_of(skinning->binding, first + i)};
    }
}

static struct {
    bool knows_shares;
    BBSkinningShares shares, left;
    uint64_t pass_number;
    Arena at_rest;
    BB_LIST(BBSkinJob) jobs;
    BB_LIST(BBTransform) joints;
} skins = {.at_rest = {sizeof(BBSkinVertex), .copy = copy_skin}};

void skins_begin(void) {
    skins.left = skins.shares;
    skins.pass_number++;
    skins.jobs.count = skins.joints.count = 0;
    arena_begin(&skins.at_rest);
}

bool bb_draw_takes_skin(int32_t vertex_count) {
    if (!skins.knows_shares) {
        BB_HOOK(drawing, share_skinning)(&skins.shares);
        skins.knows_shares = true;
        skins.left = skins.shares;
    }
    return (skins.left.processor -= vertex_count) < 0 && (skins.left.gpu -= vertex_count) >= 0;
}

static void request_at_rest(const BBSurface *surface) {
    BBBinding *binding = surface->skinning->binding;
    if (binding->pass_number != skins.pass_number) {
        binding->pass_number = skins.pass_number;
        arena_request(&skins.at_rest, &binding->placement,
                      surface->skinning->at_rest->vertex_revision, surface->vertices.count);
    }
}

static void add_jobs(const BBSurface *surface, int32_t first_joint) {
    BBPlacement *source = &surface->skinning->binding->placement;
    int32_t count = surface->vertices.count;
    arena_place(&skins.at_rest, source, surface, count);
    for (int32_t done = 0; done < count; done += BB_SKIN_JOB_VERTICES) {
        *BB_LIST_ADD(skins.jobs) =
            (BBSkinJob){source->first + done, surface->residence.vertices.first + done,
                        MIN(count - done, BB_SKIN_JOB_VERTICES), first_joint};
    }
}

void skins_describe(BBPass *pass, const Region *posed) {
    const Piece *pieces = posed->pieces.items;
    for (int32_t i = 0; i < posed->pieces.count; i++) {
        request_at_rest(pieces[i].surface);
    }
    arena_make_room(&skins.at_rest);
    const BBTransform *joints = NULL; // the surfaces of an entity are neighbours, and share them
    for (int32_t i = 0; i < posed->pieces.count; i++) {
        const BBSkinning *skinning = pieces[i].surface->skinning;
        for (int32_t n = 0; joints != skinning->joints && n < skinning->joint_count; n++) {
            *BB_LIST_ADD(skins.joints) = skinning->joints[n];
        }
        joints = skinning->joints;
        add_jobs(pieces[i].surface, skins.joints.count - skinning->joint_count);
    }
    while (skins.jobs.count % BB_SKIN_JOB_ROW) {
        *BB_LIST_ADD(skins.jobs) = (BBSkinJob){0};
    }
    pass->skin_vertices = arena_update(&skins.at_rest);
    pass->skin_jobs = (BBUpload){skins.jobs.items, 0, skins.jobs.count * sizeof(BBSkinJob)};
    pass->joints = (BBUpload){skins.joints.items, 0, skins.joints.count * sizeof(BBTransform)};
    pass->posed_size = posed->capacity * sizeof(BBVertex);
}
