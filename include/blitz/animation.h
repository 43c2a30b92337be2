// What the model builder needs in order to give entities key frames, skins, morph targets and MD2
// frames.
//
// Every array is copied.
#ifndef BLITZ_ANIMATION_H
#define BLITZ_ANIMATION_H

#include "blitz/entity.h"
#include "kernels/influence.h"

typedef enum BBChannel {
    BB_CHANNEL_POSITION,
    BB_CHANNEL_SCALE,
    BB_CHANNEL_ROTATION,
    BB_CHANNEL_COUNT,
} BBChannel;

// Rows of a frame and a value, in order: 4 floats each, 5 for rotations or 2 for weights.
typedef struct BBKeyRows {
    const float *rows;
    int32_t count;
} BBKeyRows;

// Makes `owner`, which has no animation yet, the entity that plays the sequences of `members`.
void bb_animation_attach(BBEntity *owner, const BBEntityHandle *members, int32_t count);
// `tracks` has BB_CHANNEL_COUNT entries for each member. Takes over `name`, which may be NULL.
void bb_animation_add_sequence(BBEntity *owner, BBString *name, int32_t length,
                               const BBKeyRows *tracks);
// Has the last sequence move the weight of a morph target, which that member has.
void bb_animation_add_weights(BBEntity *owner, int32_t member, int32_t target, BBKeyRows keys);
// Both are 0 for an entity without animation.
int32_t bb_animation_sequence_count(const BBEntity *owner);
int32_t bb_animation_member_count(const BBEntity *owner);
// NULL for one that has been freed.
BBEntity *bb_animation_member(const BBEntity *owner, int32_t index);

enum {
    BB_JOINTS_PER_VERTEX = MESH_MAX_JOINTS,
};

typedef MeshInfluence BBInfluence;

// Makes the mesh follow `joints`. Vertices without an influence follow the first.
void bb_skin_attach(BBMeshEntity *owner, const BBEntityHandle *joints,
                    const BBTransform *inverse_binds, int32_t count);
// Gives the influences of the next surface, or none. Each names joints that there are.
void bb_skin_add_surface(BBMeshEntity *owner, const BBInfluence *influences, int32_t count);

// What a morph target, at a weight of 1, adds to one vertex.
typedef struct BBDisplacement {
    int32_t vertex;
    BBVec3 position, normal;
} BBDisplacement;

// Gives the mesh one more target, and takes over `name`, which may be NULL. The entity has not been
// copied or drawn yet.
void bb_morph_add_target(BBMeshEntity *owner, BBString *name, float weight);
// Says how the last target moves one of the surfaces.
void bb_morph_displace(BBMeshEntity *owner, int32_t surface, const BBDisplacement *displacements,
                       int32_t count);
// Of any entity, without those below it.
int32_t bb_morph_target_count(const BBEntity *entity);
// NULL for one without a name.
BBString *bb_morph_target_name(const BBEntity *entity, int32_t target);

// One point in one frame. Its place is the frame's scale times this, plus its offset.
typedef struct BBPackedPoint {
    uint8_t coordinates[3];
    uint8_t normal;
} BBPackedPoint;

typedef struct BBPacking {
    float scale[3], offset[3];
} BBPacking;

// The frames of an MD2 model.
typedef struct BBVertexKeys {
    int32_t frame_count, point_count;
    const BBPackedPoint *frames; // point_count for each frame
    const BBPacking *packings;
    int32_t axes[3];        // which of a point's coordinates are x, y and z
    const uint32_t *points; // the point of each vertex
    const BBVec3 *normals;  // 256 of them
} BBVertexKeys;

// Returns an MD2 entity. `mesh` has one surface, and the entity takes over the reference to it.
BBEntity *bb_md2_new(BBEntity *parent, BBMesh *mesh, const BBVertexKeys *keys);

#endif
