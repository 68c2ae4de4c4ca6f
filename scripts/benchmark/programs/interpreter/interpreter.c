// A tree-walking interpreter, running a program that adds up the Collatz steps of 1 to n.
#include <stdio.h>
#include <stdlib.h>

typedef enum { ADD, MULTIPLY, DIVIDE, REMAINDER, LESS } Operator;

typedef struct Node Node;
struct Node {
    enum { NUMBER, VARIABLE, BINARY, ASSIGN, IF, WHILE, BLOCK } kind;
    union {
        long number, variable;
        struct { Operator op; Node *left, *right; } binary;
        struct { long slot; Node *value; } assign;
        struct { Node *test, *yes, *no; } branch;
        struct { Node *test, *body; } loop;
        struct { long count; Node **nodes; } block;
    };
};

static long apply(Operator op, long a, long b) {
    switch (op) {
    case ADD: return a + b;
    case MULTIPLY: return a * b;
    case DIVIDE: return a / b;
    case REMAINDER: return a % b;
    case LESS: return a < b;
    }
    abort();
}

static long run(const Node *node, long *slots) {
    switch (node->kind) {
    case NUMBER: return node->number;
    case VARIABLE: return slots[node->variable];
    case BINARY: {
        long left = run(node->binary.left, slots);
        return apply(node->binary.op, left, run(node->binary.right, slots));
    }
    case ASSIGN: slots[node->assign.slot] = run(node->assign.value, slots); break;
    case IF: return run(run(node->branch.test, slots) ? node->branch.yes : node->branch.no, slots);
    case WHILE:
        while (run(node->loop.test, slots)) run(node->loop.body, slots);
        break;
    case BLOCK:
        for (long i = 0; i < node->block.count; i++) run(node->block.nodes[i], slots);
        break;
    }
    return 0;
}

static Node *make(Node contents) {
    Node *node = malloc(sizeof *node);
    *node = contents;
    return node;
}

static Node *number(long value) {
    return make((Node){NUMBER, .number = value});
}

static Node *variable(long slot) {
    return make((Node){VARIABLE, .variable = slot});
}

static Node *binary(Operator op, Node *a, Node *b) {
    return make((Node){BINARY, .binary = {op, a, b}});
}

static Node *assign(long slot, Node *value) {
    return make((Node){ASSIGN, .assign = {slot, value}});
}

static Node *branch(Node *test, Node *a, Node *b) {
    return make((Node){IF, .branch = {test, a, b}});
}

static Node *loop(Node *test, Node *body) {
    return make((Node){WHILE, .loop = {test, body}});
}

static Node *block(long count, Node **nodes) {
    return make((Node){BLOCK, .block = {count, nodes}});
}

static Node *increment(long slot) {
    return assign(slot, binary(ADD, variable(slot), number(1)));
}

int main(int argc, char **argv) {
    long n = atol(argv[1]);
    enum { START, X, STEPS };
    Node *step = branch(
        binary(REMAINDER, variable(X), number(2)),
        assign(X, binary(ADD, binary(MULTIPLY, variable(X), number(3)), number(1))),
        assign(X, binary(DIVIDE, variable(X), number(2))));
    Node *program = loop(binary(LESS, variable(START), number(n)), block(3, (Node *[]){
        increment(START),
        assign(X, variable(START)),
        loop(binary(LESS, number(1), variable(X)), block(2, (Node *[]){step, increment(STEPS)})),
    }));
    long slots[3] = {0};
    run(program, slots);
    printf("%ld\n", slots[STEPS]);
}
