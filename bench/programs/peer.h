// What the C twin of each program shares. Its argument scales the work.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int checksum(int scale);

int main(int argc, char **argv) {
    printf("%d\n", checksum(argc > 1 ? atoi(argv[1]) : 1));
}
