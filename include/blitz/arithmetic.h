// Small helpers for numbers. Each may evaluate its arguments twice.
#ifndef BLITZ_ARITHMETIC_H
#define BLITZ_ARITHMETIC_H

#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))

#endif
