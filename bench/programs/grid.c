#include "peer.h"

#define SIZE 200
static int cell[SIZE + 2][SIZE + 2], around[SIZE + 2][SIZE + 2];

static int generation(void) {
    int alive = 0;
    for (int y = 1; y <= SIZE; y++) {
        for (int x = 1; x <= SIZE; x++) {
            around[y][x] = cell[y - 1][x - 1] + cell[y - 1][x] + cell[y - 1][x + 1] +
                           cell[y][x - 1] + cell[y][x + 1] + cell[y + 1][x - 1] + cell[y + 1][x] +
                           cell[y + 1][x + 1];
        }
    }
    for (int y = 1; y <= SIZE; y++) {
        for (int x = 1; x <= SIZE; x++) {
            cell[y][x] = (around[y][x] | cell[y][x]) == 3;
            alive += cell[y][x];
        }
    }
    return alive;
}

int checksum(int scale) {
    int sum = 0;
    for (int y = 1; y <= SIZE; y++) {
        for (int x = 1; x <= SIZE; x++) {
            cell[y][x] = (x * x + y * 7 + x * y) % 5 < 2;
        }
    }
    for (int round = 1; round <= 2000 * scale; round++) {
        sum += generation();
    }
    return sum;
}
