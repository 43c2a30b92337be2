#include "peer.h"

int checksum(int scale) {
    int rows = 300 * scale, sum = 0;
    for (int row = 0; row < rows; row++) {
        for (int column = 0; column < 1000; column++) {
            float cx = column * 0.003f - 2.0f, cy = row * 2.0f / rows - 1.0f, x = 0, y = 0;
            int steps = 0;
            for (; steps < 300 && x * x + y * y <= 4.0f; steps++) {
                float new_x = x * x - y * y + cx;
                y = 2.0f * x * y + cy;
                x = new_x;
            }
            sum += steps;
        }
    }
    return sum;
}
