// Dijkstra's shortest paths in a random graph of n nodes, with a binary heap and a map of costs.
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct { long node, cost; } Step;
typedef struct { Step *items; long length, capacity; } Steps;
typedef struct { long key, value; bool used; } Entry;
typedef struct { Entry *entries; size_t capacity, length; } Map;

static void append(Steps *steps, Step step) {
    if (steps->length == steps->capacity) {
        steps->capacity = 2 * steps->capacity + 5;
        steps->items = realloc(steps->items, steps->capacity * sizeof step);
    }
    steps->items[steps->length++] = step;
}

static void push(Steps *heap, Step step) {
    long at = heap->length;
    append(heap, step);
    for (; at > 0 && step.cost < heap->items[(at - 1) / 2].cost; at = (at - 1) / 2)
        heap->items[at] = heap->items[(at - 1) / 2];
    heap->items[at] = step;
}

static Step pop(Steps *heap) {
    long length = --heap->length, at = 0;
    Step least = heap->items[0], last = heap->items[length];
    while (2 * at + 1 < length) {
        long child = 2 * at + 1;
        if (child + 1 < length && heap->items[child + 1].cost < heap->items[child].cost) child++;
        if (last.cost <= heap->items[child].cost) break;
        heap->items[at] = heap->items[child];
        at = child;
    }
    heap->items[at] = last;
    return least;
}

static Entry *find(Map *map, long key) {
    for (size_t i = (uint64_t)key * 0x9e3779b97f4a7c15u >> 32;; i++) {
        Entry *entry = &map->entries[i & (map->capacity - 1)];
        if (!entry->used || entry->key == key) return entry;
    }
}

static void grow(Map *map) {
    Map old = *map;
    map->capacity *= 2;
    map->entries = calloc(map->capacity, sizeof(Entry));
    for (Entry *entry = old.entries; entry < old.entries + old.capacity; entry++)
        if (entry->used) *find(map, entry->key) = *entry;
    free(old.entries);
}

static void put(Map *map, long key, long value) {
    if (map->length * 2 >= map->capacity) grow(map);
    Entry *entry = find(map, key);
    map->length += !entry->used;
    *entry = (Entry){key, value, true};
}

static long seed = 42;

static long random_below(long limit) {
    seed = seed * 48271 % 2147483647;
    return seed % limit;
}

static Map search(const Steps *graph, long start) {
    Map costs = {calloc(8, sizeof(Entry)), 8, 0};
    Steps heap = {0};
    put(&costs, start, 0);
    push(&heap, (Step){start, 0});
    while (heap.length > 0) {
        Step here = pop(&heap);
        if (here.cost > find(&costs, here.node)->value) continue;
        for (long i = 0; i < graph[here.node].length; i++) {
            Step edge = graph[here.node].items[i];
            long cost = here.cost + edge.cost;
            Entry *known = find(&costs, edge.node);
            if (known->used && known->value <= cost) continue;
            put(&costs, edge.node, cost);
            push(&heap, (Step){edge.node, cost});
        }
    }
    free(heap.items);
    return costs;
}

int main(int argc, char **argv) {
    long n = atol(argv[1]);
    Steps *graph = calloc(n, sizeof *graph);
    for (long from = 0; from < n; from++) {
        for (int i = 0; i < 5; i++) {
            long node = random_below(n);
            append(&graph[from], (Step){node, 1 + random_below(100)});
        }
    }
    for (long start = 0; start < 10; start++) {
        Map costs = search(graph, start);
        long total = 0;
        for (size_t i = 0; i < costs.capacity; i++) total += costs.entries[i].value;
        printf("%zu %ld\n", costs.length, total);
        free(costs.entries);
    }
}
