#include "peer.h"

static int code[256];

int checksum(int scale) {
    for (int i = 0; i < 256; i++) {
        code[i] = (i * i + i / 3) % 9;
    }
    unsigned a = 1, b = 0;
    for (int i = 1; i <= 30000000 * scale; i++) {
        switch (code[i & 255]) {
        case 0:
            a += b;
            break;
        case 1:
            b ^= a;
            break;
        case 2:
        case 7:
            a = a * 5 + 1;
            break;
        case 3:
            b += i;
            break;
        case 4:
            a ^= a >> 7;
            break;
        case 5:
            b <<= 1;
            break;
        case 6:
            a -= i;
            break;
        default:
            b += 3;
        }
    }
    return a + b;
}
