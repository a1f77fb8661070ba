// Two yardsticks for scoring Blotto entries against a field, one thread:
// plain C left to the compiler's vectoriser, and AVX2 intrinsics.
//   gcc -O3 -march=native blotto.c -o blotto && ./blotto
#include <immintrin.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { TOWNS = 10, ENTRIES = 4096, PASSES = 30 };
static signed char field[TOWNS][ENTRIES] __attribute__((aligned(32)));

static __attribute__((noinline)) int plain(const signed char *entry) {
    int net = 0;
    for (int j = 0; j < ENTRIES; j++) {
        signed char margin = 0;
#pragma GCC unroll 10
        for (int t = 0; t < TOWNS; t++)
            margin += (signed char)((entry[t] > field[t][j] ? t + 1 : 0) - (entry[t] < field[t][j] ? t + 1 : 0));
        net += (margin > 0) - (margin < 0);
    }
    return net;
}

static __attribute__((noinline)) int intrinsics(const signed char *entry) {
    int net = 0;
    for (int j = 0; j < ENTRIES; j += 32) {
        __m256i margin = _mm256_setzero_si256();
#pragma GCC unroll 10
        for (int t = 0; t < TOWNS; t++) {
            __m256i lead = _mm256_sub_epi8(_mm256_set1_epi8(entry[t]), _mm256_load_si256((void *)&field[t][j]));
            margin = _mm256_add_epi8(margin, _mm256_sign_epi8(_mm256_set1_epi8(t + 1), lead));
        }
        net += __builtin_popcount(_mm256_movemask_epi8(_mm256_cmpgt_epi8(margin, _mm256_setzero_si256())));
        net -= __builtin_popcount(_mm256_movemask_epi8(margin));
    }
    return net;
}

static void report(const char *name, int (*score)(const signed char *)) {
    long checksum = 0;
    clock_t start = clock();
    for (int n = 0; n < PASSES * ENTRIES; n++) {
        signed char entry[TOWNS];
        for (int t = 0; t < TOWNS; t++) entry[t] = field[t][n % ENTRIES];
        checksum += abs(score(entry));
    }
    double seconds = (double)(clock() - start) / CLOCKS_PER_SEC;
    printf("%s %.0f matches/s (checksum %ld)\n", name, 1.0 * PASSES * ENTRIES * ENTRIES / seconds, checksum);
}

int main(void) {
    for (int j = 0; j < ENTRIES; j++)
        for (int soldier = 0; soldier < 100; soldier++) field[rand() % TOWNS][j]++;
    report("plain", plain);
    report("intrinsics", intrinsics);
}
