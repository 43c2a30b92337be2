#include "kernels/mesh.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    // More smoothing masks than this meet at one point only in a hostile file.
    MAX_MASKS_AT_A_POINT = 64,
};

// A chained hash table of the numbers from 0 up. Links are those numbers plus 1, and 0 ends a
// chain.
typedef struct Chains {
    uint32_t *heads, *next;
    uint32_t mask;
} Chains;

static bool chains_init(Chains *chains, uint32_t count) {
    size_t size = 16;
    while (size < count) {
        size *= 2;
    }
    chains->mask = size - 1;
    chains->heads = calloc(size + count, sizeof(uint32_t));
    chains->next = chains->heads ? chains->heads + size : NULL;
    return chains->heads != NULL;
}

static void cross(const float *a, const float *b, float *product) {
    product[0] = a[1] * b[2] - a[2] * b[1];
    product[1] = a[2] * b[0] - a[0] * b[2];
    product[2] = a[0] * b[1] - a[1] * b[0];
}

// A vector without a direction becomes zero.
static inline void normalize(const float *vector, float *unit) {
    float square = vector[0] * vector[0] + vector[1] * vector[1] + vector[2] * vector[2];
    bool usable = square > 0 && square < INFINITY;
    float scale = 1 / sqrtf(square);
    for (int axis = 0; axis < 3; axis++) {
        unit[axis] = usable ? vector[axis] * scale : 0;
    }
}

static void add(float *sum, const float *vector) {
    for (int axis = 0; axis < 3; axis++) {
        sum[axis] += vector[axis];
    }
}

static inline void read_column(void *target, size_t size, MeshColumn column, size_t index) {
    if (column.start) {
        memcpy(target, column.start + (ptrdiff_t)index * column.stride, size);
    } else {
        memset(target, 0, size);
    }
}

void mesh_interleave(MeshVertex *vertices, size_t count, const MeshColumns *columns,
                     const uint32_t *rows) {
    const MeshColumns from = *columns;
    for (size_t i = 0; i < count; i++) {
        MeshVertex *vertex = &vertices[i];
        size_t row = rows ? rows[i] : i;
        read_column(vertex->position, sizeof vertex->position, from.positions, row);
        read_column(vertex->normal, sizeof vertex->normal, from.normals, row);
        memset(vertex->color, 255, sizeof vertex->color);
        read_column(vertex->uv[0], sizeof vertex->uv[0], from.uvs, row);
        read_column(vertex->uv[1], sizeof vertex->uv[1], from.second_uvs, row);
    }
    for (size_t i = 0; from.colors.start && i < count; i++) {
        float color[4];
        read_column(color, sizeof color, from.colors, rows ? rows[i] : i);
        for (int channel = 0; channel < 4; channel++) {
            float value = color[channel];
            vertices[i].color[channel] = value >= 1 ? 255 : value > 0 ? (uint8_t)(value * 255) : 0;
        }
    }
}

int64_t mesh_renumber(const char *indices, size_t count, uint32_t limit, uint32_t *numbers,
                      uint32_t *used) {
    uint32_t *known = calloc((size_t)limit + 1, sizeof *known); // each index's number plus 1
    if (!known) {
        return -1;
    }
    int64_t distinct = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t index;
        memcpy(&index, indices + i * sizeof index, sizeof index);
        if (index >= limit) {
            distinct = -2;
            break;
        }
        if (!known[index]) {
            used[distinct] = index;
            known[index] = ++distinct;
        }
        numbers[i] = known[index] - 1;
    }
    free(known);
    return distinct;
}

int64_t mesh_number_corners(const uint32_t *indices, const uint32_t *tags, uint32_t count,
                            uint32_t *numbers, uint32_t *firsts) {
    Chains chains;
    if (!chains_init(&chains, count)) {
        return -1;
    }
    uint32_t distinct = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t index = indices[i], tag = tags ? tags[i] : 0;
        // Near indices get near heads, which keeps the table in the cache.
        uint32_t *head = &chains.heads[(index + (tag * 0x9E3779B1u >> 7)) & chains.mask];
        uint32_t link = *head;
        while (link &&
               (indices[firsts[link - 1]] != index || (tags && tags[firsts[link - 1]] != tag))) {
            link = chains.next[link - 1];
        }
        if (!link) {
            firsts[distinct] = i;
            chains.next[distinct] = *head;
            link = *head = ++distinct;
        }
        numbers[i] = link - 1;
    }
    free(chains.heads);
    return distinct;
}

static uint32_t hash_position(const float *position) {
    uint64_t hash = 0;
    for (int axis = 0; axis < 3; axis++) {
        float value = position[axis] + 0.0f; // makes -0 into 0
        uint32_t bits;
        memcpy(&bits, &value, sizeof bits);
        hash = (hash ^ hash >> 29 ^ bits) * 0x9E3779B97F4A7C15u;
    }
    return hash >> 32;
}

static bool same_position(const MeshVertex *a, const MeshVertex *b) {
    return a->position[0] == b->position[0] && a->position[1] == b->position[1] &&
           a->position[2] == b->position[2];
}

typedef struct Smoothing {
    MeshVertex *vertices;
    const uint32_t *groups;
    Chains chains; // of the first vertex with each position and mask, which sums for the others
    float (*sums)[3];
} Smoothing;

static void sum_triangles(Smoothing *work, const uint32_t *triangles, size_t count) {
    for (const uint32_t *corners = triangles; corners < triangles + 3 * count; corners += 3) {
        float edges[2][3], normal[3];
        for (int axis = 0; axis < 3; axis++) {
            float start = work->vertices[corners[0]].position[axis];
            edges[0][axis] = work->vertices[corners[1]].position[axis] - start;
            edges[1][axis] = work->vertices[corners[2]].position[axis] - start;
        }
        cross(edges[0], edges[1], normal);
        normalize(normal, normal);
        for (int corner = 0; corner < 3; corner++) {
            add(work->sums[corners[corner]], normal);
        }
    }
}

static uint32_t mask_of(const Smoothing *work, uint32_t vertex) {
    return work->groups ? work->groups[vertex] : 1;
}

static uint32_t *head_of(const Smoothing *work, uint32_t vertex) {
    return &work->chains.heads[hash_position(work->vertices[vertex].position) & work->chains.mask];
}

static void pool_sum(Smoothing *work, uint32_t vertex) {
    uint32_t *head = head_of(work, vertex);
    uint32_t link = *head;
    for (int steps = 0; link && steps < MAX_MASKS_AT_A_POINT; steps++) {
        if (mask_of(work, link - 1) == mask_of(work, vertex) &&
            same_position(&work->vertices[link - 1], &work->vertices[vertex])) {
            add(work->sums[link - 1], work->sums[vertex]);
            return;
        }
        link = work->chains.next[link - 1];
    }
    work->chains.next[vertex] = *head;
    *head = vertex + 1;
}

static void gather_sums(const Smoothing *work, uint32_t vertex, float *total) {
    uint32_t link = *head_of(work, vertex);
    for (int steps = 0; link && steps < MAX_MASKS_AT_A_POINT; steps++) {
        if (mask_of(work, link - 1) & mask_of(work, vertex) &&
            same_position(&work->vertices[link - 1], &work->vertices[vertex])) {
            add(total, work->sums[link - 1]);
        }
        link = work->chains.next[link - 1];
    }
}

bool mesh_smooth_normals(MeshVertex *vertices, uint32_t count, const uint32_t *triangles,
                         size_t triangle_count, const uint32_t *groups) {
    Smoothing work = {vertices, groups, .sums = calloc(count + 1, sizeof *work.sums)};
    if (!work.sums || !chains_init(&work.chains, count)) {
        free(work.sums);
        return false;
    }
    sum_triangles(&work, triangles, triangle_count);
    for (uint32_t vertex = 0; vertex < count; vertex++) {
        if (mask_of(&work, vertex)) {
            pool_sum(&work, vertex);
        }
    }
    for (uint32_t vertex = 0; vertex < count; vertex++) {
        float total[3] = {0};
        if (mask_of(&work, vertex)) {
            gather_sums(&work, vertex, total);
        } else {
            add(total, work.sums[vertex]);
        }
        normalize(total, vertices[vertex].normal);
    }
    free(work.chains.heads);
    free(work.sums);
    return true;
}

void mesh_transform(const MeshVertex *source, MeshVertex *target, size_t count, const float *matrix,
                    bool reverse) {
    float rows[4][3], cofactors[3][3];
    memcpy(rows, matrix, sizeof rows);
    for (int row = 0; row < 3; row++) {
        const float *a = rows[(row + 1) % 3], *b = rows[(row + 2) % 3];
        cross(reverse ? b : a, reverse ? a : b, cofactors[row]);
    }
    for (size_t i = 0; i < count; i++) {
        const float *p = source[i].position, *n = source[i].normal;
        float position[3], normal[3];
        for (int axis = 0; axis < 3; axis++) {
            position[axis] =
                p[0] * rows[0][axis] + p[1] * rows[1][axis] + p[2] * rows[2][axis] + rows[3][axis];
            normal[axis] =
                n[0] * cofactors[0][axis] + n[1] * cofactors[1][axis] + n[2] * cofactors[2][axis];
        }
        target[i] = source[i];
        memcpy(target[i].position, position, sizeof position);
        normalize(normal, target[i].normal);
    }
}

void mesh_copy_triangles(const uint32_t *source, uint32_t *target, size_t count, uint32_t offset,
                         bool reverse) {
    for (size_t i = 0; i < 3 * count; i += 3) {
        uint32_t second = source[i + 1 + reverse], third = source[i + 2 - reverse];
        target[i] = source[i] + offset;
        target[i + 1] = second + offset;
        target[i + 2] = third + offset;
    }
}

static void insert_weight(MeshInfluence *influence, uint16_t joint, float weight, int most) {
    if (!(weight > influence->weights[most - 1] && weight < INFINITY)) {
        return;
    }
    int place = most - 1;
    for (; place > 0 && weight > influence->weights[place - 1]; place--) {
        influence->weights[place] = influence->weights[place - 1];
        influence->joints[place] = influence->joints[place - 1];
    }
    influence->weights[place] = weight;
    influence->joints[place] = joint;
}

void mesh_weigh(MeshInfluence *influences, size_t count, const uint32_t *vertices,
                const uint16_t *joints, const float *weights, size_t weight_count, int most) {
    for (size_t i = 0; i < weight_count; i++) {
        insert_weight(&influences[vertices[i]], joints[i], weights[i], most);
    }
    for (MeshInfluence *influence = influences; influence < influences + count; influence++) {
        if (influence->weights[0] == 0) {
            influence->weights[0] = 1;
        }
        float sum = 0;
        for (int place = 0; place < most; place++) {
            sum += influence->weights[place];
        }
        for (int place = 0; place < most; place++) {
            influence->weights[place] /= sum;
        }
    }
}
