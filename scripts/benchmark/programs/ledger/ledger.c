// n transfers between accounts, with assertions that explain themselves.
#include <stdio.h>
#include <stdlib.h>

#define ASSERT(holds, ...) ((holds) ? (void)0 : (fprintf(stderr, __VA_ARGS__), abort()))
static long seed = 42;

static long random_below(long limit) {
    seed = seed * 48271 % 2147483647;
    return seed % limit;
}

static void transfer(long *balances, long from, long to, long amount) {
    ASSERT(amount <= balances[from], "account %ld has %ld, not %ld", from, balances[from], amount);
    balances[from] -= amount;
    balances[to] += amount;
    ASSERT(balances[to] >= 0, "account %ld is overdrawn", to);
}

int main(int argc, char **argv) {
    long n = atol(argv[1]);
    static long balances[1000];
    for (long i = 0; i < 1000; i++) balances[i] = 1000000;
    for (long round = 0; round < n; round++) {
        long draw = random_below(1 << 30);
        transfer(balances, draw % 1000, draw / 1000 % 1000, draw % 7);
    }
    printf("%ld %ld\n", balances[0], balances[999]);
}
