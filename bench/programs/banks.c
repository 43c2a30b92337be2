#include "peer.h"

#define SIZE 65536

int checksum(int scale) {
    unsigned char *bank = calloc(SIZE, 1);
    unsigned *counts = calloc(256, 4), seed = 0, sum = 0;
    for (int round = 1; round <= 1000 * scale; round++) {
        for (int offset = 0; offset <= SIZE - 4; offset += 4) {
            seed = seed * 1103515245 + 12345;
            memcpy(bank + offset, &seed, 4);
        }
        for (int offset = 0; offset < SIZE; offset++) {
            counts[bank[offset]]++;
        }
        for (int offset = 0; offset <= SIZE - 2; offset += 2) {
            unsigned short value;
            memcpy(&value, bank + offset, 2);
            sum += value;
        }
    }
    return sum + counts[100];
}
