// Many short-lived binary trees, built and walked beside one that lives throughout.
#include <stdio.h>
#include <stdlib.h>

typedef struct Tree { struct Tree *left, *right; } Tree;

static Tree *build(long depth) {
    Tree *tree = malloc(sizeof *tree);
    *tree = depth == 0 ? (Tree){NULL, NULL} : (Tree){build(depth - 1), build(depth - 1)};
    return tree;
}

static long size(const Tree *tree) { return tree ? 1 + size(tree->left) + size(tree->right) : 0; }

static void release(Tree *tree) {
    if (!tree) return;
    release(tree->left);
    release(tree->right);
    free(tree);
}

static long size_of_new(long depth) {
    Tree *tree = build(depth);
    long nodes = size(tree);
    release(tree);
    return nodes;
}

int main(int argc, char **argv) {
    long deepest = atol(argv[1]);
    printf("%ld\n", size_of_new(deepest + 1));
    Tree *lasting = build(deepest);
    for (long depth = 4; depth <= deepest; depth += 4) {
        long nodes = 0;
        for (long i = 0; i < 1L << (deepest - depth + 4); i++) nodes += size_of_new(depth);
        printf("%ld %ld\n", depth, nodes);
    }
    printf("%ld\n", size(lasting));
}
