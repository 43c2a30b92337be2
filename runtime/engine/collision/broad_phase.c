// A tree of boxes that is a radix tree of their keys: a box's size, then its place on a Z-order
// curve. So its shape does not depend on what came first, and it never needs balancing.
//
// A box that moves leaves the tree, and only goes back once it has been looked at a few times. A
// program that moves much and sweeps little thus pays no more than it would without a tree.
#include "collision/broad_phase.h"

#include "blitz/arithmetic.h"

#include <stdlib.h>

enum {
    PATIENCE = 8, // sweeps
    LEAF = -1,
    NEVER = -1,
};

// Beyond this, sums and products of floats may overflow.
static const double FARTHEST = 1e15;
// Far more than floats lose on the way here, as a share of a coordinate.
static const double ROUNDING = 2e-6;
// How far a box that has moved may go on without leaving the tree, as a share of its half size.
static const double LEEWAY = 0.5;

typedef unsigned __int128 Key;

// x, y and z. The fourth lane of a node's `max` is the greatest radius under it.
typedef float Lanes __attribute__((vector_size(4 * sizeof(float))));
typedef int32_t Mask __attribute__((vector_size(sizeof(Lanes))));

typedef struct Node {
    Lanes min, max;
    Key key;          // of a fork: that of any leaf under it
    int32_t parent;   // 0 for the root; for a loose leaf, the complement of its place in the list
    int16_t bit;      // of the keys, by which a fork parts them; or LEAF
    int16_t patience; // of a loose leaf: the sweeps until it joins the tree; or NEVER
    union {
        int32_t children[2];
        BBProxy *proxy;
    };
} Node;

// Of all trees. Number 0 stands for none, and the unused ones are chained by `parent`.
static BB_LIST(Node) nodes;
static int32_t first_unused;

static Node *node_at(int32_t number) {
    return &nodes.items[number];
}

// Moves all other nodes in memory.
static int32_t new_node(void) {
    int32_t number = first_unused;
    if (number) {
        first_unused = node_at(number)->parent;
        return number;
    }
    number = MAX(nodes.count, 1);
    BB_LIST_RESERVE(nodes, number + 1);
    nodes.count = number + 1;
    return number;
}

static void free_node(int32_t number) {
    node_at(number)->parent = first_unused;
    first_unused = number;
}

static Lanes lanes_of(DVec v, double fourth) {
    return (Lanes){(float)v.x, (float)v.y, (float)v.z, (float)fourth};
}

static Lanes choose(Mask is_a, Lanes a, Lanes b) {
    return (Lanes)(((Mask)a & is_a) | ((Mask)b & ~is_a));
}

static Lanes smaller(Lanes a, Lanes b) {
    return choose(a < b, a, b);
}

static Lanes larger(Lanes a, Lanes b) {
    return choose(a > b, a, b);
}

static bool all_of(Mask mask) {
    typedef int64_t Halves __attribute__((vector_size(sizeof(Mask))));
    return (((Halves)mask)[0] & ((Halves)mask)[1]) == -1;
}

static bool holds(const Node *node, Lanes min, Lanes max) {
    return all_of((node->min <= min) & (max <= node->max));
}

static float longest_side(Lanes min, Lanes max) {
    Lanes sides = max - min;
    return MAX(MAX(sides[0], sides[1]), sides[2]);
}

static double magnitude(DVec v) {
    return fabs(v.x) + fabs(v.y) + fabs(v.z);
}

// Puts two zeros between each two of 21 bits.
static uint64_t spread(uint64_t bits) {
    bits &= 0x1FFFFF;
    bits = (bits | bits << 32) & 0x1F00000000FFFF;
    bits = (bits | bits << 16) & 0x1F0000FF0000FF;
    bits = (bits | bits << 8) & 0x100F00F00F00F00F;
    bits = (bits | bits << 4) & 0x10C30C30C30C30C3;
    return (bits | bits << 2) & 0x1249249249249249;
}

// Sizes are classed by powers of 16, and each class has cells to suit it. The number of the leaf
// makes the key unique.
static Key key_of(int32_t number) {
    const Node *leaf = node_at(number);
    int exponent;
    frexpf(longest_side(leaf->min, leaf->max), &exponent);
    int size_class = (MAX(exponent, -32) + 33) / 4;
    double cells_per_unit = ldexp(1, 36 - 4 * size_class);
    uint64_t place = 0;
    for (int axis = 0; axis < 3; axis++) {
        double middle = ((double)leaf->min[axis] + leaf->max[axis]) / 2;
        // Worlds lie around 0, so that is kept well away from the borders of the larger cells.
        place |= spread((uint64_t)((int64_t)(middle * cells_per_unit) + 0x555555)) << axis;
    }
    return (Key)size_class << 96 | (Key)place << 32 | (uint32_t)number;
}

static int highest_bit(Key bits) {
    uint64_t high = (uint64_t)(bits >> 64);
    return high ? 127 - __builtin_clzll(high) : 63 - __builtin_clzll((uint64_t)bits);
}

static void plant(BBBroadPhase *phase, int32_t number) {
    Key key = node_at(number)->key = key_of(number);
    if (!phase->root) {
        phase->root = number;
        node_at(number)->parent = 0;
        return;
    }
    int32_t fork_number = new_node(), *link = &phase->root;
    Node *leaf = node_at(number), *other = node_at(*link);
    while (other->bit != LEAF && (key ^ other->key) >> other->bit <= 1) {
        other->min = smaller(other->min, leaf->min);
        other->max = larger(other->max, leaf->max);
        link = &other->children[key >> other->bit & 1];
        other = node_at(*link);
    }
    Node *fork = node_at(fork_number);
    *fork = (Node){smaller(other->min, leaf->min), larger(other->max, leaf->max), key,
                   other->parent, .bit = (int16_t)highest_bit(key ^ other->key)};
    bool side = key >> fork->bit & 1;
    fork->children[side] = number;
    fork->children[!side] = *link;
    *link = leaf->parent = other->parent = fork_number;
}

static void shrink_upwards(int32_t number) {
    for (; number; number = node_at(number)->parent) {
        Node *fork = node_at(number);
        const Node *left = node_at(fork->children[0]), *right = node_at(fork->children[1]);
        Node tight = {.min = smaller(left->min, right->min), .max = larger(left->max, right->max)};
        if (holds(&tight, fork->min, fork->max)) {
            return;
        }
        fork->min = tight.min;
        fork->max = tight.max;
    }
}

static void uproot(BBBroadPhase *phase, int32_t number) {
    int32_t fork_number = node_at(number)->parent;
    if (!fork_number) {
        phase->root = 0;
        return;
    }
    const Node *fork = node_at(fork_number);
    int32_t sibling = fork->children[fork->children[0] == number], above = fork->parent;
    int32_t *links = node_at(above)->children;
    *(above ? &links[links[1] == fork_number] : &phase->root) = sibling;
    node_at(sibling)->parent = above;
    free_node(fork_number);
    shrink_upwards(above);
}

static void loosen(BBBroadPhase *phase, int32_t number) {
    node_at(number)->parent = ~phase->loose.count;
    *BB_LIST_ADD(phase->loose) = number;
}

static void take_out(BBBroadPhase *phase, int32_t number) {
    int32_t parent = node_at(number)->parent;
    if (parent >= 0) {
        uproot(phase, number);
    } else {
        int32_t last = phase->loose.items[--phase->loose.count];
        phase->loose.items[~parent] = last;
        node_at(last)->parent = parent;
    }
}

void bb_broad_phase_remove(BBProxy *proxy) {
    if (proxy->phase) {
        take_out(proxy->phase, proxy->leaf);
        free_node(proxy->leaf);
        proxy->phase = NULL;
    }
}

void bb_broad_phase_place(BBBroadPhase *phase, BBProxy *proxy, const BBExtent *extent) {
    bool is_new = proxy->phase != phase;
    if (is_new) {
        bb_broad_phase_remove(proxy);
        proxy->phase = phase;
        proxy->leaf = new_node();
        *node_at(proxy->leaf) = (Node){.bit = LEAF, .proxy = proxy};
        loosen(phase, proxy->leaf);
    }
    Node *leaf = node_at(proxy->leaf);
    double reach = magnitude(extent->centre) + magnitude(extent->half);
    bool is_bounded = reach < FARTHEST;
    Lanes min = {0}, max = {0};
    if (is_bounded) {
        DVec half = dvec_step(extent->half, (DVec){1, 1, 1}, ROUNDING * reach);
        min = lanes_of(dvec_minus(extent->centre, half), 0);
        max = lanes_of(dvec_step(extent->centre, half, 1), extent->radius);
        float size = longest_side(min, max), leeway = is_new ? 0 : size / 2 * (float)LEEWAY;
        if (!is_new && leaf->patience != NEVER && holds(leaf, min, max) &&
            longest_side(leaf->min, leaf->max) <= 2 * size) {
            return;
        }
        min -= (Lanes){leeway, leeway, leeway};
        max += (Lanes){leeway, leeway, leeway};
    }
    if (leaf->parent >= 0) {
        uproot(phase, proxy->leaf);
        loosen(phase, proxy->leaf);
    }
    leaf->min = min;
    leaf->max = max;
    leaf->patience = is_bounded ? PATIENCE : NEVER;
}

// A BBPath as the boxes are tested against it.
typedef struct Ray {
    Lanes min, max; // around all of it, with the margin
    Lanes from, margin, stretch;
    Lanes pace;   // the time that it takes for one unit
    bool is_long; // or else the box around it is close enough
} Ray;

static double pace_of(double along) {
    return fabs(along) > 1 / FARTHEST ? 1 / along : FARTHEST; // an infinity would breed NaNs
}

static Ray ray_of(const BBPath *path) {
    double reach = magnitude(path->from) + magnitude(path->along) + magnitude(path->margin);
    if (!(reach + magnitude(path->stretch) < FARTHEST)) {
        return (Ray){(Lanes){0} - INFINITY, (Lanes){0} + INFINITY, .is_long = false};
    }
    Lanes margin = lanes_of(dvec_step(path->margin, (DVec){1, 1, 1}, ROUNDING * reach), 0);
    Lanes from = lanes_of(path->from, 0), to = from + lanes_of(path->along, 0);
    DVec pace = {pace_of(path->along.x), pace_of(path->along.y), pace_of(path->along.z)};
    return (Ray){.min = smaller(from, to) - margin,
                 .max = larger(from, to) + margin,
                 .from = from,
                 .margin = margin,
                 .stretch = lanes_of(path->stretch, 0),
                 .pace = lanes_of(pace, 0),
                 .is_long = magnitude(path->along) > magnitude(path->margin)};
}

static inline bool passes(const Ray *ray, const Node *node) {
    Lanes stretch = ray->stretch * node->max[3];
    Lanes min = node->min - stretch, max = node->max + stretch;
    if (!ray->is_long) {
        return all_of((min <= ray->max) & (ray->min <= max));
    }
    Lanes low = (min - ray->margin - ray->from) * ray->pace;
    Lanes high = (max + ray->margin - ray->from) * ray->pace;
    // The fourth lane gives the times at which the path starts and ends.
    Lanes enter = smaller(low, high), leave = larger(low, high) + (Lanes){0, 0, 0, 1};
    enter = larger(enter, (Lanes){enter[2], enter[3], enter[0], enter[1]});
    leave = smaller(leave, (Lanes){leave[2], leave[3], leave[0], leave[1]});
    return MAX(enter[0], enter[1]) <= MIN(leave[0], leave[1]);
}

// Level by level, and without a branch for each box, so that the processor can fetch several nodes
// at once and has little to predict.
static bool find_in_tree(int32_t root, const Ray *ray, int32_t most, BBCandidates *found) {
    static BB_LIST(int32_t) queue;
    BB_LIST_RESERVE(queue, nodes.count + 2LL);
    int32_t *first = queue.items, *end = first + (root && passes(ray, node_at(root)));
    for (*first = root; first < end; first++) {
        const Node *node = node_at(*first);
        if (node->bit != LEAF) {
            for (int side = 0; side < 2; side++) {
                *end = node->children[side];
                end += passes(ray, node_at(node->children[side]));
            }
        } else {
            *BB_LIST_ADD(*found) = node->proxy;
        }
        if (found->count + (end - first) / 2 > most) {
            return false;
        }
    }
    return true;
}

static void find_among_loose(BBBroadPhase *phase, const Ray *ray, BBCandidates *found) {
    for (int32_t index = phase->loose.count; index--;) {
        int32_t number = phase->loose.items[index];
        Node *leaf = node_at(number);
        if (leaf->patience == NEVER || passes(ray, leaf)) {
            *BB_LIST_ADD(*found) = leaf->proxy;
        }
        if (leaf->patience != NEVER && --leaf->patience == 0) {
            take_out(phase, number);
            plant(phase, number);
        }
    }
}

static int compare_ranks(const void *first, const void *second) {
    int64_t a = (*(BBProxy *const *)first)->rank, b = (*(BBProxy *const *)second)->rank;
    return (a > b) - (a < b);
}

bool bb_broad_phase_find(BBBroadPhase *phase, const BBPath *path, int32_t most,
                         BBCandidates *found) {
    Ray ray = ray_of(path);
    found->count = 0;
    if (!find_in_tree(phase->root, &ray, most, found)) {
        return false;
    }
    find_among_loose(phase, &ray, found);
    if (found->count > 1) {
        qsort(found->items, found->count, sizeof *found->items, compare_ranks);
    }
    return true;
}
