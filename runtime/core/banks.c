#include "blitz/commands/banks.h"

#include "blitz/bank.h"
#include "blitz/memory.h"
#include "blitz/number.h"
#include "blitz/program.h"
#include "stream.h"

#include <string.h>

enum {
    SLACK = 16, // Blitz3D rounds every bank up to a multiple of this
    MAX_SIZE = INT32_MAX - SLACK,
};

// A run of a bank's bytes.
typedef struct Span {
    uint8_t *bytes;
    int32_t count;
} Span;

static void require_size(BBInt size, const char *command) {
    if (size < 0 || size > MAX_SIZE) {
        bb_fail_in(command, "the size must be from 0 to %d, but is %d", MAX_SIZE, size);
    }
}

// Bytes outside the bank are an error under -d. Otherwise the run is cut to the memory there is.
static inline Span find_span(BBBankHandle handle, BBInt offset, BBInt count, const char *command) {
    const BBBank *bank = bb_resolve(handle, BB_KIND_BANK, command);
    if (offset >= 0 && count >= 0 && count <= bank->size - offset) {
        return (Span){bank->bytes + offset, count};
    }
    if (count == 0) {
        bb_slip_in(command, "offset %d is outside a bank of %d", offset, bank->size);
    } else if (bb_debug) {
        bb_fail_in(command, "offset out of range: %d byte%s at %d, in a bank of %d", count,
                   count == 1 ? "" : "s", offset, bank->size);
    }
    if (offset < 0 || count < 0 || offset > bank->capacity) {
        return (Span){bank->bytes, 0};
    }
    int32_t room = bank->capacity - offset;
    return (Span){bank->bytes + offset, count < room ? count : room};
}

static inline void peek(BBBankHandle bank, BBInt offset, void *value, int32_t size,
                        const char *command) {
    Span span = find_span(bank, offset, size, command);
    if (span.count == size) {
        memcpy(value, span.bytes, size);
    }
}

static inline void poke(BBBankHandle bank, BBInt offset, const void *value, int32_t size,
                        const char *command) {
    Span span = find_span(bank, offset, size, command);
    if (span.count == size) {
        memcpy(span.bytes, value, size);
    }
}

BBBankHandle bb_CreateBank(BBInt size) {
    require_size(size, __func__);
    BBBank *bank = bb_allocate(1, sizeof *bank);
    *bank = (BBBank){bb_allocate(size + SLACK, 1), size, size + SLACK};
    return bb_handle_new(BB_KIND_BANK, bank);
}

void bb_FreeBank(BBBankHandle handle) {
    BBBank *bank = bb_handle_to_free(handle, BB_KIND_BANK, __func__);
    if (bank) {
        bb_handle_free(handle);
        bb_free(bank->bytes);
        bb_free(bank);
    }
}

BBInt bb_BankSize(BBBankHandle handle) {
    const BBBank *bank = bb_resolve(handle, BB_KIND_BANK, __func__);
    return bank->size;
}

void bb_ResizeBank(BBBankHandle handle, BBInt size) {
    BBBank *bank = bb_resolve(handle, BB_KIND_BANK, __func__);
    if (size < 0) {
        BB_SLIP("the size is %d, so the bank is emptied", size);
        size = 0;
    }
    require_size(size, __func__);
    if (size > bank->size) {
        int32_t old_capacity = bank->capacity;
        bank->bytes = bb_reserve(bank->bytes, &bank->capacity, size + SLACK, 1);
        int32_t end = bank->capacity > old_capacity ? bank->capacity : size;
        memset(bank->bytes + bank->size, 0, end - bank->size);
    }
    bank->size = size;
}

void bb_CopyBank(BBBankHandle src_bank, BBInt src_offset, BBBankHandle dest_bank, BBInt dest_offset,
                 BBInt count) {
    Span source = find_span(src_bank, src_offset, count, __func__);
    Span target = find_span(dest_bank, dest_offset, source.count, __func__);
    memmove(target.bytes, source.bytes, target.count);
}

BBInt bb_PeekByte(BBBankHandle bank, BBInt offset) {
    uint8_t value = 0;
    peek(bank, offset, &value, sizeof value, __func__);
    return value;
}

BBInt bb_PeekShort(BBBankHandle bank, BBInt offset) {
    uint16_t value = 0;
    peek(bank, offset, &value, sizeof value, __func__);
    return value;
}

BBInt bb_PeekInt(BBBankHandle bank, BBInt offset) {
    BBInt value = 0;
    peek(bank, offset, &value, sizeof value, __func__);
    return value;
}

BBFloat bb_PeekFloat(BBBankHandle bank, BBInt offset) {
    BBFloat value = 0;
    peek(bank, offset, &value, sizeof value, __func__);
    return value;
}

void bb_PokeByte(BBBankHandle bank, BBInt offset, BBInt value) {
    poke(bank, offset, &(uint8_t){value}, sizeof(uint8_t), __func__);
}

void bb_PokeShort(BBBankHandle bank, BBInt offset, BBInt value) {
    poke(bank, offset, &(uint16_t){value}, sizeof(uint16_t), __func__);
}

void bb_PokeInt(BBBankHandle bank, BBInt offset, BBInt value) {
    poke(bank, offset, &value, sizeof value, __func__);
}

void bb_PokeFloat(BBBankHandle bank, BBInt offset, BBFloat value) {
    poke(bank, offset, &value, sizeof value, __func__);
}

BBUInt bb_PeekUInt(BBBankHandle bank, BBInt offset) {
    BBUInt value = 0;
    peek(bank, offset, &value, sizeof value, __func__);
    return value;
}

BBLong bb_PeekLong(BBBankHandle bank, BBInt offset) {
    BBLong value = 0;
    peek(bank, offset, &value, sizeof value, __func__);
    return value;
}

BBULong bb_PeekULong(BBBankHandle bank, BBInt offset) {
    BBULong value = 0;
    peek(bank, offset, &value, sizeof value, __func__);
    return value;
}

BBDouble bb_PeekDouble(BBBankHandle bank, BBInt offset) {
    BBDouble value = 0;
    peek(bank, offset, &value, sizeof value, __func__);
    return value;
}

BBFloat bb_PeekHalf(BBBankHandle bank, BBInt offset) {
    uint16_t bits = 0;
    peek(bank, offset, &bits, sizeof bits, __func__);
    return bb_half_to_float(bits);
}

void bb_PokeUInt(BBBankHandle bank, BBInt offset, BBUInt value) {
    poke(bank, offset, &value, sizeof value, __func__);
}

void bb_PokeLong(BBBankHandle bank, BBInt offset, BBLong value) {
    poke(bank, offset, &value, sizeof value, __func__);
}

void bb_PokeULong(BBBankHandle bank, BBInt offset, BBULong value) {
    poke(bank, offset, &value, sizeof value, __func__);
}

void bb_PokeDouble(BBBankHandle bank, BBInt offset, BBDouble value) {
    poke(bank, offset, &value, sizeof value, __func__);
}

void bb_PokeHalf(BBBankHandle bank, BBInt offset, BBDouble value) {
    poke(bank, offset, &(uint16_t){bb_double_to_half(value)}, sizeof(uint16_t), __func__);
}

BBInt bb_ReadBytes(BBBankHandle bank, BBStreamHandle file, BBInt offset, BBInt count) {
    Span span = find_span(bank, offset, count, __func__);
    BBStream *stream = bb_stream_require(file, __func__);
    return stream->methods->read(stream, span.bytes, span.count, false);
}

BBInt bb_WriteBytes(BBBankHandle bank, BBStreamHandle file, BBInt offset, BBInt count) {
    Span span = find_span(bank, offset, count, __func__);
    BBStream *stream = bb_stream_require(file, __func__);
    return stream->methods->write(stream, span.bytes, span.count);
}

BBString *bb_PeekString(BBBankHandle bank, BBInt offset) {
    BBInt length = 0;
    peek(bank, offset, &length, sizeof length, __func__);
    if (!length) {
        return bb_string_from_c("");
    }
    Span span = find_span(bank, offset + (BBInt)sizeof length, length, __func__);
    return bb_string_new((const char *)span.bytes, span.count);
}

BBInt bb_BankStringSize(BBString *string) {
    return (BBInt)sizeof string->length + string->length;
}

BBInt bb_PokeString(BBBankHandle bank, BBInt offset, BBString *value) {
    BBInt size = bb_BankStringSize(value);
    Span span = find_span(bank, offset, size, __func__);
    if (span.count == size) {
        memcpy(span.bytes, &value->length, sizeof value->length);
        memcpy(span.bytes + sizeof value->length, value->bytes, value->length);
    }
    return offset + size;
}

BBInt bb_VerifyBank(BBInt number) {
    return bb_handle_peek(number, BB_KIND_BANK) != NULL;
}
