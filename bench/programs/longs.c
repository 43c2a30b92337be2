#include "peer.h"

#include <stdint.h>

int checksum(int scale) {
    static int64_t table[4096];
    uint64_t hash = 0, sum = 0;
    for (int64_t start = 1; start <= 100000 * scale; start++) {
        for (int round = 0; round < 100; round++) {
            hash = (hash ^ hash >> 29) * 0xBF58476D1CE4E5B9 + start;
            table[hash >> 52] += (int64_t)hash % 1000000007;
        }
        for (int64_t n = start; n != 1; sum++) {
            n = n & 1 ? 3 * n + 1 : n / 2;
        }
    }
    for (int i = 0; i < 4096; i++) {
        sum = sum * 31 + table[i];
    }
    return (int)sum;
}
