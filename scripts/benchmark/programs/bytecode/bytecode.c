// A stack machine that runs a loop of n turns.
#include <stdio.h>
#include <stdlib.h>

typedef enum { PUSH, LOAD, STORE, ADD, MULTIPLY, MASK, LESS, JUMP_IF, HALT } Kind;
typedef struct { Kind kind; long operand; } Op;

static long run(const Op *code) {
    long stack[16] = {0}, variables[4] = {0}, counter = 0, top = 0;
    for (;;) {
        Op op = code[counter++];
        switch (op.kind) {
        case PUSH: stack[top++] = op.operand; break;
        case LOAD: stack[top++] = variables[op.operand]; break;
        case STORE: variables[op.operand] = stack[--top]; break;
        case ADD: top--, stack[top - 1] += stack[top]; break;
        case MULTIPLY: top--, stack[top - 1] *= stack[top]; break;
        case MASK: stack[top - 1] &= op.operand; break;
        case LESS: top--, stack[top - 1] = stack[top - 1] < stack[top]; break;
        case JUMP_IF: if (stack[--top]) counter = op.operand; break;
        case HALT: return variables[1];
        }
    }
}

int main(int argc, char **argv) {
    long n = atol(argv[1]);
    Op code[] = {
        {LOAD, 1}, {PUSH, 31}, {MULTIPLY}, {LOAD, 0}, {ADD}, {MASK, 0xfffff}, {STORE, 1},
        {LOAD, 0}, {PUSH, 1}, {ADD}, {STORE, 0}, {LOAD, 0}, {PUSH, n}, {LESS}, {JUMP_IF, 0}, {HALT},
    };
    printf("%ld\n", run(code));
}
