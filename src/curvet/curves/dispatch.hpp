#pragma once

#include <version>

// Compiles a function once for each width of vector, and lets the loader choose. Since multiplies and adds are never
// fused, and sums keep their order, every version gives the same bits. The function must not throw or be a template.
#if defined(__x86_64__) && defined(__GLIBC__) && defined(__GNUC__) && !defined(__clang__) &&                           \
    !defined(__SANITIZE_THREAD__)
#define CURVET_WIDEST_VECTORS [[gnu::target_clones("avx512f", "avx2", "default"), gnu::flatten]]
#else
#define CURVET_WIDEST_VECTORS
#endif
