// The sun and the four gas giants, moved for a number of steps. Vectors and bodies are values.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct { double x, y, z; } Vec3;
typedef struct { Vec3 position, velocity; double mass; } Body;

static Vec3 plus(Vec3 a, Vec3 b) { return (Vec3){a.x + b.x, a.y + b.y, a.z + b.z}; }
static Vec3 minus(Vec3 a, Vec3 b) { return (Vec3){a.x - b.x, a.y - b.y, a.z - b.z}; }
static Vec3 times(Vec3 a, double k) { return (Vec3){a.x * k, a.y * k, a.z * k}; }
static double dot(Vec3 a, Vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }

static void advance(Body *bodies, long count, double dt) {
    for (long i = 0; i < count; i++) {
        for (long j = i + 1; j < count; j++) {
            Vec3 gap = minus(bodies[i].position, bodies[j].position);
            double squared = dot(gap, gap);
            double pull = dt / (squared * sqrt(squared));
            bodies[i].velocity = minus(bodies[i].velocity, times(gap, bodies[j].mass * pull));
            bodies[j].velocity = plus(bodies[j].velocity, times(gap, bodies[i].mass * pull));
        }
    }
    for (long i = 0; i < count; i++)
        bodies[i].position = plus(bodies[i].position, times(bodies[i].velocity, dt));
}

static double energy(const Body *bodies, long count) {
    double total = 0;
    for (long i = 0; i < count; i++) {
        total += 0.5 * bodies[i].mass * dot(bodies[i].velocity, bodies[i].velocity);
        for (long j = i + 1; j < count; j++) {
            Vec3 gap = minus(bodies[i].position, bodies[j].position);
            total -= bodies[i].mass * bodies[j].mass / sqrt(dot(gap, gap));
        }
    }
    return total;
}

int main(int argc, char **argv) {
    long steps = atol(argv[1]);
    Body bodies[] = {
        {{0.0, 0.0, 0.0}, {-0.00039, -0.00328, 0.00002}, 39.47842},
        {{4.84143, -1.16032, -0.10362}, {0.60633, 2.81199, -0.02522}, 0.03769},
        {{8.34337, 4.12480, -0.40352}, {-1.01077, 1.82566, 0.00842}, 0.01129},
        {{12.89437, -15.11115, -0.22331}, {1.08279, 0.86871, -0.01083}, 0.00172},
        {{15.37970, -25.91931, 0.17926}, {0.97909, 0.59470, -0.03476}, 0.00203},
    };
    long count = sizeof bodies / sizeof *bodies;
    printf("%.9f\n", energy(bodies, count));
    for (long step = 0; step < steps; step++)
        advance(bodies, count, 0.01);
    printf("%.9f\n", energy(bodies, count));
}
