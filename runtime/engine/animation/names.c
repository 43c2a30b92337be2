#include "animation/names.h"

#include "blitz/memory.h"
#include "scene/names.h"

#include <string.h>

enum {
    FEW_NAMES = 16,
};

static int64_t revision;

static bool has_name(NamedList list, int32_t number, const BBString *wanted) {
    const BBString *name = list.name_at(list.items, number);
    return name && wanted->length && name->length == wanted->length &&
           !memcmp(name->bytes, wanted->bytes, name->length);
}

static int32_t *bucket_of(const NameIndex *index, const BBString *name) {
    return &index->links[index->count + names_hash(name) % index->count];
}

static void rebuild(NameIndex *index, NamedList list) {
    name_index_free(index);
    *index = (NameIndex){bb_allocate(list.count, 2 * sizeof(int32_t)), list.count, revision};
    for (int32_t number = 0; number < list.count; number++) {
        index->links[list.count + number] = list.count;
    }
    for (int32_t number = list.count; number--;) {
        const BBString *name = list.name_at(list.items, number);
        if (name) {
            int32_t *bucket = bucket_of(index, name);
            index->links[number] = *bucket;
            *bucket = number;
        }
    }
}

int32_t name_index_find(NameIndex *index, NamedList list, const BBString *name, int32_t start) {
    if (list.count <= FEW_NAMES) {
        while (start < list.count && !has_name(list, start, name)) {
            start++;
        }
        return start;
    }
    if (index->revision != revision || index->count != list.count) {
        rebuild(index, list);
    }
    bool goes_on = start > 0 && has_name(list, start - 1, name);
    int32_t number = goes_on ? index->links[start - 1] : *bucket_of(index, name);
    while (number < list.count && (number < start || !has_name(list, number, name))) {
        number = index->links[number];
    }
    return number;
}

void name_index_free(NameIndex *index) {
    bb_free(index->links);
}

void name_indices_outdate(void) {
    revision++;
}
