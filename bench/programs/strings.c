#include "peer.h"

typedef struct Buffer {
    char *bytes;
    size_t length, capacity;
} Buffer;

static void append(Buffer *buffer, const char *bytes, size_t length) {
    if (buffer->length + length >= buffer->capacity) {
        buffer->capacity = 2 * (buffer->length + length) + 1;
        buffer->bytes = realloc(buffer->bytes, buffer->capacity);
    }
    memcpy(buffer->bytes + buffer->length, bytes, length);
    buffer->length += length;
    buffer->bytes[buffer->length] = 0;
}

int checksum(int scale) {
    unsigned sum = 0;
    Buffer record = {0}, word = {0};
    for (int round = 1; round <= 500 * scale; round++) {
        record.length = 0;
        for (int i = 1; i <= 1000; i++) {
            char number[16];
            append(&record, "item", 4);
            append(&record, number, sprintf(number, "%d", i * round));
            append(&record, ",", 1);
        }

        for (char *start = record.bytes, *comma; (comma = strchr(start, ',')); start = comma + 1) {
            char *field = strndup(start, comma - start);
            sum += strlen(field) + atoi(field + 4);
            free(field);
        }

        word.length = 0;
        for (size_t i = 0; i < record.length; i++) {
            if (record.bytes[i] == ',') {
                sum += word.length;
                word.length = 0;
            } else {
                append(&word, record.bytes + i, 1);
            }
        }
    }
    return sum;
}
