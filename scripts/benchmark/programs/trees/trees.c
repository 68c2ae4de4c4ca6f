// Many short-lived binary trees, built and walked beside one that lives throughout.
// Each node has its own key, so that no compiler can make two subtrees one.
#include <stdio.h>
#include <stdlib.h>

typedef struct Tree { struct Tree *left, *right; long key; } Tree;

static Tree *build(long depth, long key) {
    Tree *tree = malloc(sizeof *tree);
    tree->key = key;
    tree->left = depth == 0 ? NULL : build(depth - 1, 2 * key);
    tree->right = depth == 0 ? NULL : build(depth - 1, 2 * key + 1);
    return tree;
}

static long sum(const Tree *tree) {
    return tree ? sum(tree->left) + tree->key + sum(tree->right) : 0;
}

static void release(Tree *tree) {
    if (!tree) return;
    release(tree->left);
    release(tree->right);
    free(tree);
}

static long sum_of_new(long depth, long key) {
    Tree *tree = build(depth, key);
    long total = sum(tree);
    release(tree);
    return total;
}

int main(int argc, char **argv) {
    long deepest = atol(argv[1]);
    printf("%ld\n", sum_of_new(deepest + 1, 1));
    Tree *lasting = build(deepest, 1);
    for (long depth = 4; depth <= deepest; depth += 4) {
        long total = 0;
        for (long i = 0; i < 1L << (deepest - depth + 4); i++) total += sum_of_new(depth, i);
        printf("%ld %ld\n", depth, total);
    }
    printf("%ld\n", sum(lasting));
}
