#include "scene/names.h"

enum {
    BUCKETS = 1 << 16, // whose memory is not touched until they are used
};

static BBEntity *buckets[BUCKETS];

uint32_t names_hash(const BBString *name) {
    uint32_t hash = 2166136261; // FNV-1a
    for (int32_t index = 0; index < name->length; index++) {
        hash = (hash ^ (uint8_t)name->bytes[index]) * 16777619;
    }
    return hash ^ hash >> 16;
}

static BBEntity **bucket_of(const BBString *name) {
    return &buckets[names_hash(name) % BUCKETS];
}

BBEntity *names_first(const BBString *name) {
    return *bucket_of(name);
}

void names_set(BBEntity *entity, BBString *name) {
    BBString *replaced = entity->name;
    if (replaced && (*entity->namesake_link = entity->next_namesake)) {
        entity->next_namesake->namesake_link = entity->namesake_link;
    }
    entity->name = name ? bb_string_retain(name) : NULL;
    bb_string_release(replaced);
    if (name) {
        entity->namesake_link = bucket_of(name);
        if ((entity->next_namesake = *entity->namesake_link)) {
            entity->next_namesake->namesake_link = &entity->next_namesake;
        }
        *entity->namesake_link = entity;
    }
}
