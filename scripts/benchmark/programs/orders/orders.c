// n records, sorted by each of three fields in turn by one function that is passed the order.
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct { long price, count, day; } Order;
static long seed = 42;

static long random_below(long limit) {
    seed = seed * 48271 % 2147483647;
    return seed % limit;
}

static void shell_sort(Order *orders, long n, bool (*precedes)(const Order *, const Order *)) {
    long gap = 1;
    while (gap < n / 3) gap = 3 * gap + 1;
    for (; gap > 0; gap /= 3)
        for (long i = gap; i < n; i++) {
            Order order = orders[i];
            long j = i;
            for (; j >= gap && precedes(&order, &orders[j - gap]); j -= gap) orders[j] = orders[j - gap];
            orders[j] = order;
        }
}

static bool by_price(const Order *a, const Order *b) { return a->price < b->price; }
static bool by_count(const Order *a, const Order *b) { return a->count > b->count; }
static bool by_day(const Order *a, const Order *b) { return a->day < b->day; }

int main(int argc, char **argv) {
    long n = atol(argv[1]);
    Order *orders = malloc(n * sizeof *orders);
    for (long i = 0; i < n; i++) {
        orders[i].price = random_below(10000);
        orders[i].count = random_below(100);
        orders[i].day = random_below(365);
    }
    shell_sort(orders, n, by_price);
    printf("%ld\n", orders[n / 2].price);
    shell_sort(orders, n, by_count);
    printf("%ld\n", orders[n / 2].price);
    shell_sort(orders, n, by_day);
    printf("%ld\n", orders[n / 2].price);
}
