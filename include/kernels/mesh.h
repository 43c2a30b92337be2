// Work on triangle meshes, for the model readers. Callers see to it that indices are in range.
#ifndef KERNELS_MESH_H
#define KERNELS_MESH_H

#include "kernels/influence.h"

#ifndef BB_CFFI
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#pragma GCC visibility push(default)
#endif

typedef struct MeshVertex {
    float position[3];
    float normal[3];
    uint8_t color[4];
    float uv[2][2];
} MeshVertex;

// A file's array, whose rows are `stride` bytes apart and maybe unaligned. NULL if there is none.
typedef struct MeshColumn {
    const char *start;
    ptrdiff_t stride;
} MeshColumn;

// Of floats: 3 for positions and normals, 4 from 0 to 1 for colours, and 2 for each UV set.
typedef struct MeshColumns {
    MeshColumn positions, normals, colors, uvs, second_uvs;
} MeshColumns;

// Makes a vertex of each of `rows`, or of the first `count` rows if that is NULL. Without colours,
// vertices are white; what else is missing is zero.
void mesh_interleave(MeshVertex *vertices, size_t count, const MeshColumns *columns,
                     const uint32_t *rows);

// Numbers the distinct `indices`, which may be unaligned, in order of appearance. Sets numbers[i]
// to the number of index i, and used[n] to the index with number n. Returns how many are distinct,
// -1 if memory runs out, or -2 if one is not below `limit`.
int64_t mesh_renumber(const char *indices, size_t count, uint32_t limit, uint32_t *numbers,
                      uint32_t *used);

// Numbers the distinct pairs (indices[i], tags[i]) in order of appearance; `tags` may be NULL.
// Sets numbers[i] to the number of pair i, and firsts[n] to the first i with number n.
// Returns how many are distinct, or -1 if memory runs out.
int64_t mesh_number_corners(const uint32_t *indices, const uint32_t *tags, uint32_t count,
                            uint32_t *numbers, uint32_t *firsts);

// Sets each normal to the mean over the triangles that touch the vertex's position. With `groups`,
// a bit mask for each vertex, only triangles of the vertex itself or of those that share a bit with
// it count. Returns false if memory runs out.
bool mesh_smooth_normals(MeshVertex *vertices, uint32_t count, const uint32_t *triangles,
                         size_t triangle_count, const uint32_t *groups);

// `matrix` is the rows x, y, z and origin, of 3 floats each. Normals keep to the side of the
// surface that they were on, as told by its winding, which `reverse` says is being reversed.
void mesh_transform(const MeshVertex *source, MeshVertex *target, size_t count, const float *matrix,
                    bool reverse);

// Adds `offset` to every index, and reverses the winding if asked to.
void mesh_copy_triangles(const uint32_t *source, uint32_t *target, size_t count, uint32_t offset,
                         bool reverse);

// Fills zeroed `influences` with the `most` heaviest weights given for each vertex, scaled to a sum
// of 1. A vertex without any follows joint 0.
void mesh_weigh(MeshInfluence *influences, size_t count, const uint32_t *vertices,
                const uint16_t *joints, const float *weights, size_t weight_count, int most);

#ifndef BB_CFFI
#pragma GCC visibility pop
#endif

#endif
