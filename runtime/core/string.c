#include "blitz/string.h"

#include "blitz/arithmetic.h"
#include "blitz/memory.h"
#include "blitz/program.h"

#include <string.h>

// Most strings are short and short-lived. They share one size of block, and spare blocks are kept.
enum {
    SMALL_BLOCK = 56,
    SMALL_CAPACITY = SMALL_BLOCK - sizeof(BBString) - 1,
    MAX_SPARES = 256,
    MAX_LENGTH = INT32_MAX - SMALL_BLOCK,
};

// One for each thread, because loader threads make strings too.
static _Thread_local __attribute__((tls_model("initial-exec"))) struct {
    int32_t live;
    int32_t spare_count;
    BBString *spares[MAX_SPARES];
} pool;

BBString bb_string_empty = {.references = 1, .bytes = ""};
const BBString *bb_noted_strings[BB_NOTED_STRINGS];

static inline BBString *allocate(int64_t length, int64_t capacity) {
    BBString *string;
    if (capacity <= SMALL_CAPACITY && pool.spare_count) {
        string = pool.spares[--pool.spare_count];
    } else {
        if (length > MAX_LENGTH) {
            bb_fail("a string cannot be longer than 2 GB");
        }
        capacity = MIN(MAX(capacity, SMALL_CAPACITY), MAX_LENGTH);
        string = bb_reallocate(NULL, 1, sizeof *string + capacity + 1);
        string->capacity = capacity;
    }
    string->references = 1;
    string->length = length;
    string->bytes[length] = 0;
    pool.live++;
    return string;
}

// A call of memcpy costs more than the single byte that is so often all there is.
static inline void copy(char *to, const char *from, int32_t length) {
    if (length == 1) {
        *to = *from;
    } else if (length) {
        memcpy(to, from, length);
    }
}

static inline void release(BBString *string) {
    if (string && --string->references == 0) {
        bb_string_free(string);
    }
}

BBString *bb_string_allocate(int64_t length) {
    return allocate(length, length);
}

BBString *bb_string_new(const char *bytes, int32_t length) {
    BBString *string = allocate(length, length);
    copy(string->bytes, bytes, length);
    return string;
}

BBString *bb_string_of_byte(uint8_t byte) {
    // Each holds a reference to itself, so it is never freed or changed.
    static union {
        BBString string;
        char room[sizeof(BBString) + 2];
    } singles[256];
    BBString *string = &singles[byte].string;
    if (!string->references) {
        string->references = string->length = string->capacity = 1;
        string->bytes[0] = (char)byte;
    }
    return bb_string_retain(string);
}

BBString *bb_string_from_c(const char *text) {
    return bb_string_new(text, strlen(text));
}

BBString *bb_string_retain(BBString *string) {
    string->references++;
    return string;
}

void bb_string_release(BBString *string) {
    release(string);
}

void bb_string_free(BBString *string) {
    pool.live--;
    if (string->capacity == SMALL_CAPACITY && pool.spare_count < MAX_SPARES) {
        pool.spares[pool.spare_count++] = string;
        return;
    }
    for (int index = 0; index < BB_NOTED_STRINGS; index++) {
        if (bb_noted_strings[index] == string) {
            bb_noted_strings[index] = NULL;
        }
    }
    bb_free(string);
}

BBInt bb_string_compare(const BBString *left, const BBString *right) {
    int order = memcmp(left->bytes, right->bytes, MIN(left->length, right->length));
    return order ? order : left->length - right->length;
}

static __attribute__((noinline)) BBString *join(BBString *replaced, BBString *const *parts,
                                                int32_t count, uint32_t owned) {
    int64_t length = 0;
    for (int32_t i = 0; i < count; i++) {
        length += parts[i]->length;
    }
    BBString *first = parts[0], *result;
    bool grows = first->references == (first == replaced) + (int32_t)(owned & 1);
    if (grows && length <= first->capacity) {
        result = bb_string_retain(first);
    } else {
        result = allocate(length, grows ? length * 2 : length);
        copy(result->bytes, first->bytes, first->length);
    }
    char *end = result->bytes + first->length;
    for (int32_t i = 1; i < count; i++) {
        copy(end, parts[i]->bytes, parts[i]->length);
        end += parts[i]->length;
    }
    *end = 0;
    result->length = length;

    for (; owned; owned &= owned - 1) {
        release(parts[__builtin_ctz(owned)]);
    }
    release(replaced);
    return result;
}

// Blitz programs build text letter by letter, so that has a way without a stack frame.
BBString *bb_string_join(BBString *replaced, BBString *const *parts, int32_t count,
                         uint32_t owned) {
    if (count == 2 && parts[0] == replaced && parts[1]->length == 1 && !(owned & 1) &&
        replaced->references == 1 && replaced->length < replaced->capacity) {
        int32_t length = replaced->length++;
        replaced->bytes[length] = parts[1]->bytes[0];
        replaced->bytes[length + 1] = 0;
        if (owned) {
            release(parts[1]);
        }
        return replaced;
    }
    return join(replaced, parts, count, owned);
}

int32_t bb_string_count(void) {
    return pool.live;
}
