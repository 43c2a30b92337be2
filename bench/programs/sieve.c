#include "peer.h"

#define SIZE 200000
static int composite[SIZE + 1];

int checksum(int scale) {
    int primes = 0;
    for (int round = 1; round <= 200 * scale; round++) {
        for (int i = 0; i <= SIZE; i++) {
            composite[i] = 0;
        }
        for (int i = 2; i <= SIZE; i++) {
            if (!composite[i]) {
                primes++;
                for (int multiple = i + i; multiple <= SIZE; multiple += i) {
                    composite[multiple] = 1;
                }
            }
        }
    }
    return primes;
}
