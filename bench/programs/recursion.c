#include "peer.h"

static int fibonacci(int n) {
    return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2);
}

static int takeuchi(int x, int y, int z) {
    if (y >= x) {
        return z;
    }
    return takeuchi(takeuchi(x - 1, y, z), takeuchi(y - 1, z, x), takeuchi(z - 1, x, y));
}

int checksum(int scale) {
    int sum = 0;
    for (int round = 1; round <= 4 * scale; round++) {
        sum += fibonacci(33 + (round & 1)) + takeuchi(26 + (round & 1), 18, 9);
    }
    return sum;
}
