// What depends on the processor, or on both it and the system's loader.
#ifndef BLITZ_PLATFORM_PROCESSOR_H
#define BLITZ_PLATFORM_PROCESSOR_H

// Marks a function whose loops gain from wider vectors, where the processor has them. The ELF
// loader makes the choice before ThreadSanitizer has started, which it does not survive.
#if defined(__x86_64__) && !defined(__SANITIZE_THREAD__)
#define BB_VECTOR_CLONES __attribute__((target_clones("avx2", "default")))
#else
#define BB_VECTOR_CLONES
#endif

#ifdef __x86_64__
// A program can go on after a breakpoint, so the compiler writes one for each Stop.
#define BB_STOP_HAS_BREAKPOINT true
#define BB_PROCESSOR_LACKS_SSE4_2 (!__builtin_cpu_supports("sse4.2"))
#else
#define BB_STOP_HAS_BREAKPOINT false
#define BB_PROCESSOR_LACKS_SSE4_2 false
#endif

#endif
