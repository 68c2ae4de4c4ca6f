// n passes over packets of variable-length integers, each read through a short-lived cursor.
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct { uint8_t *bytes; long length; } Packet;
typedef struct { const Packet *packet; long at; } Cursor;
static long seed = 42;

static long random_below(long limit) {
    seed = seed * 48271 % 2147483647;
    return seed % limit;
}

static bool next(Cursor *cursor, uint8_t *byte) {
    if (cursor->at >= cursor->packet->length) return false;
    *byte = cursor->packet->bytes[cursor->at++];
    return true;
}

static uint64_t total(const Packet *packet) {
    Cursor cursor = {packet, 0};
    uint64_t sum = 0, number = 0;
    for (uint8_t byte; next(&cursor, &byte);) {
        number = number << 7 | (byte & 127);
        if (byte < 128) {
            sum += number;
            number = 0;
        }
    }
    return sum;
}

int main(int argc, char **argv) {
    long n = atol(argv[1]);
    Packet *packets = malloc(500 * sizeof *packets);
    for (int i = 0; i < 500; i++) {
        packets[i] = (Packet){malloc(4), 4};
        for (int j = 0; j < 4; j++) packets[i].bytes[j] = random_below(256);
    }
    uint64_t checksum = 0;
    for (long round = 0; round < n; round++) {
        packets[round % 500].bytes[round % 4]++;
        for (int i = 0; i < 500; i++) checksum += total(&packets[i]);
    }
    printf("%llu\n", (unsigned long long)checksum);
}
