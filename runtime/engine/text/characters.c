#include "text/characters.h"

#include "blitz/encoding.h"

Characters characters_decode(DecodedText *decoded, Text text) {
    BB_LIST_RESERVE(decoded->codes, text.length + 1LL);
    BB_LIST_RESERVE(decoded->starts, text.length + 1LL);
    int32_t count = 0;
    for (int32_t at = 0; at < text.length; count++) {
        BBCharacter character = bb_character_at(text.bytes + at, text.length - at);
        decoded->codes.items[count] = character.code;
        decoded->starts.items[count] = at;
        at += character.length;
    }
    decoded->starts.items[count] = text.length;
    return (Characters){decoded->codes.items, count};
}
