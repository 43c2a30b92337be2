#include "blitz/commands/streams.h"

#include "blitz/memory.h"
#include "blitz/number.h"
#include "blitz/program.h"
#include "stream.h"

enum {
    CHUNK = 4096,
    MAX_COPY_BUFFER = 1 << 20,
};

typedef BB_LIST(char) Bytes;

static void read_value(BBStreamHandle handle, void *value, int32_t size, const char *command) {
    BBStream *stream = bb_stream_require(handle, command);
    stream->methods->read(stream, value, size, false);
}

static void write_value(BBStreamHandle handle, const void *value, int32_t size,
                        const char *command) {
    BBStream *stream = bb_stream_require(handle, command);
    stream->methods->write(stream, value, size);
}

// Reads in chunks, so that a damaged length costs no more memory than the stream has bytes. The
// result lasts until the next call.
static Bytes *read_text(BBStream *stream, int32_t limit, bool one_line) {
    static Bytes text;
    text.count = 0;
    BB_LIST_RESERVE(text, CHUNK);
    while (text.count < limit) {
        int32_t wanted = limit - text.count < CHUNK ? limit - text.count : CHUNK;
        BB_LIST_RESERVE(text, text.count + wanted);
        int32_t count = stream->methods->read(stream, text.items + text.count, wanted, one_line);
        text.count += count;
        if (count < wanted || (one_line && text.items[text.count - 1] == '\n')) {
            break;
        }
    }
    return &text;
}

BBInt bb_Eof(BBStreamHandle handle) {
    BBStream *stream = bb_stream_require(handle, __func__);
    return stream->methods->eof(stream);
}

BBInt bb_ReadAvail(BBStreamHandle handle) {
    BBStream *stream = bb_stream_require(handle, __func__);
    return stream->methods->available(stream);
}

BBInt bb_ReadByte(BBStreamHandle stream) {
    uint8_t value = 0;
    read_value(stream, &value, sizeof value, __func__);
    return value;
}

BBInt bb_ReadShort(BBStreamHandle stream) {
    uint16_t value = 0;
    read_value(stream, &value, sizeof value, __func__);
    return value;
}

BBInt bb_ReadInt(BBStreamHandle stream) {
    BBInt value = 0;
    read_value(stream, &value, sizeof value, __func__);
    return value;
}

BBFloat bb_ReadFloat(BBStreamHandle stream) {
    BBFloat value = 0;
    read_value(stream, &value, sizeof value, __func__);
    return value;
}

BBString *bb_ReadString(BBStreamHandle stream) {
    int32_t length = 0;
    read_value(stream, &length, sizeof length, __func__);
    const Bytes *text = read_text(bb_stream_require(stream, __func__), length, false);
    return bb_string_new(text->items, text->count);
}

BBString *bb_ReadLine(BBStreamHandle stream) {
    Bytes *line = read_text(bb_stream_require(stream, __func__), INT32_MAX, true);
    int32_t kept = 0;
    for (int32_t index = 0; index < line->count; index++) {
        if (line->items[index] != '\r' && line->items[index] != '\n') {
            line->items[kept++] = line->items[index];
        }
    }
    return bb_string_new(line->items, kept);
}

void bb_WriteByte(BBStreamHandle stream, BBInt value) {
    write_value(stream, &(uint8_t){value}, sizeof(uint8_t), __func__);
}

void bb_WriteShort(BBStreamHandle stream, BBInt value) {
    write_value(stream, &(uint16_t){value}, sizeof(uint16_t), __func__);
}

void bb_WriteInt(BBStreamHandle stream, BBInt value) {
    write_value(stream, &value, sizeof value, __func__);
}

void bb_WriteFloat(BBStreamHandle stream, BBFloat value) {
    write_value(stream, &value, sizeof value, __func__);
}

void bb_WriteString(BBStreamHandle stream, BBString *string) {
    write_value(stream, &string->length, sizeof string->length, __func__);
    write_value(stream, string->bytes, string->length, __func__);
}

void bb_WriteLine(BBStreamHandle stream, BBString *string) {
    write_value(stream, string->bytes, string->length, __func__);
    write_value(stream, "\r\n", 2, __func__);
}

BBUInt bb_ReadUInt(BBStreamHandle stream) {
    BBUInt value = 0;
    read_value(stream, &value, sizeof value, __func__);
    return value;
}

BBLong bb_ReadLong(BBStreamHandle stream) {
    BBLong value = 0;
    read_value(stream, &value, sizeof value, __func__);
    return value;
}

BBULong bb_ReadULong(BBStreamHandle stream) {
    BBULong value = 0;
    read_value(stream, &value, sizeof value, __func__);
    return value;
}

BBDouble bb_ReadDouble(BBStreamHandle stream) {
    BBDouble value = 0;
    read_value(stream, &value, sizeof value, __func__);
    return value;
}

BBFloat bb_ReadHalf(BBStreamHandle stream) {
    uint16_t bits = 0;
    read_value(stream, &bits, sizeof bits, __func__);
    return bb_half_to_float(bits);
}

void bb_WriteUInt(BBStreamHandle stream, BBUInt value) {
    write_value(stream, &value, sizeof value, __func__);
}

void bb_WriteLong(BBStreamHandle stream, BBLong value) {
    write_value(stream, &value, sizeof value, __func__);
}

void bb_WriteULong(BBStreamHandle stream, BBULong value) {
    write_value(stream, &value, sizeof value, __func__);
}

void bb_WriteDouble(BBStreamHandle stream, BBDouble value) {
    write_value(stream, &value, sizeof value, __func__);
}

void bb_WriteHalf(BBStreamHandle stream, BBDouble value) {
    write_value(stream, &(uint16_t){bb_double_to_half(value)}, sizeof(uint16_t), __func__);
}

void bb_CopyStream(BBStreamHandle src_stream, BBStreamHandle dest_stream, BBInt buffer_size) {
    BBStream *source = bb_stream_require(src_stream, __func__);
    BBStream *target = bb_stream_require(dest_stream, __func__);
    if (buffer_size < 1) {
        BB_FAIL("the buffer size must be from 1 to %d, but is %d", MAX_COPY_BUFFER, buffer_size);
    } else if (buffer_size > MAX_COPY_BUFFER) {
        BB_SLIP("the buffer size should be at most %d, but is %d", MAX_COPY_BUFFER, buffer_size);
        buffer_size = MAX_COPY_BUFFER;
    }
    char *buffer = bb_allocate(buffer_size, 1);
    int32_t count;
    do {
        count = source->methods->read(source, buffer, buffer_size, false);
    } while (target->methods->write(target, buffer, count) == buffer_size);
    bb_free(buffer);
}
