#include "peer.h"

#include <sys/queue.h>

typedef struct Particle {
    TAILQ_ENTRY(Particle) links;
    int x, y, dx, dy, life;
} Particle;

int checksum(int scale) {
    TAILQ_HEAD(, Particle) particles = TAILQ_HEAD_INITIALIZER(particles);
    Particle *p, *next;
    unsigned sum = 0;
    for (int frame = 1; frame <= 2000 * scale; frame++) {
        for (int i = 1; i <= 100; i++) {
            p = malloc(sizeof *p);
            *p = (Particle){.dx = i, .dy = frame & 15, .life = 20 + (i * 7 + frame) % 60};
            TAILQ_INSERT_TAIL(&particles, p, links);
        }
        for (p = TAILQ_FIRST(&particles); p; p = next) {
            next = TAILQ_NEXT(p, links);
            p->x += p->dx;
            p->y += p->dy;
            if (--p->life == 0) {
                TAILQ_REMOVE(&particles, p, links);
                free(p);
            }
        }
        TAILQ_FOREACH(p, &particles, links) {
            sum += p->x ^ p->y;
        }
    }
    return sum;
}
