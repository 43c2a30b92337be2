// What depends on both the processor and the system's loader.
#ifndef BLITZ_PLATFORM_PROCESSOR_H
#define BLITZ_PLATFORM_PROCESSOR_H

// Marks a function whose loops gain from wider vectors, where the processor has them. The ELF
// loader makes the choice before ThreadSanitizer has started, which it does not survive.
#if defined(__x86_64__) && !defined(__SANITIZE_THREAD__)
#define BB_VECTOR_CLONES __attribute__((target_clones("avx2", "default")))
#else
#define BB_VECTOR_CLONES
#endif

#endif
