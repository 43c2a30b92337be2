#include "peer.h"

#include <math.h>

enum {
    COUNT = 64
};

int checksum(int scale) {
    static double x[COUNT], y[COUNT], speed_x[COUNT], speed_y[COUNT];
    const double tick = 0.001;
    for (int i = 0; i < COUNT; i++) {
        x[i] = i % 8;
        y[i] = i * 0.125;
    }
    for (int now = 0; now < 4000 * scale; now++) {
        for (int i = 0; i < COUNT; i++) {
            double pull_x = 0, pull_y = 0;
            for (int j = 0; j < COUNT; j++) {
                double dx = x[j] - x[i], dy = y[j] - y[i], square = dx * dx + dy * dy + 0.1;
                double strength = 1 / (square * sqrt(square));
                pull_x += dx * strength;
                pull_y += dy * strength;
            }
            speed_x[i] += pull_x * tick;
            speed_y[i] += pull_y * tick;
        }
        for (int i = 0; i < COUNT; i++) {
            x[i] += speed_x[i] * tick;
            y[i] += speed_y[i] * tick;
        }
    }
    return (int)lrint(x[0] * 1000000);
}
