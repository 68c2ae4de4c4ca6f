// The sun and the four gas giants, moved for a number of steps. Vectors and bodies are values.
package main

import (
	"fmt"
	"math"
	"os"
	"strconv"
)

type Vec3 struct{ x, y, z float64 }

func (a Vec3) plus(b Vec3) Vec3     { return Vec3{a.x + b.x, a.y + b.y, a.z + b.z} }
func (a Vec3) minus(b Vec3) Vec3    { return Vec3{a.x - b.x, a.y - b.y, a.z - b.z} }
func (a Vec3) times(k float64) Vec3 { return Vec3{a.x * k, a.y * k, a.z * k} }
func (a Vec3) dot(b Vec3) float64   { return a.x*b.x + a.y*b.y + a.z*b.z }

type Body struct {
	position, velocity Vec3
	mass               float64
}

func advance(bodies []Body, dt float64) {
	for i := range bodies {
		for j := i + 1; j < len(bodies); j++ {
			gap := bodies[i].position.minus(bodies[j].position)
			squared := gap.dot(gap)
			pull := dt / (squared * math.Sqrt(squared))
			bodies[i].velocity = bodies[i].velocity.minus(gap.times(bodies[j].mass * pull))
			bodies[j].velocity = bodies[j].velocity.plus(gap.times(bodies[i].mass * pull))
		}
	}
	for i := range bodies {
		bodies[i].position = bodies[i].position.plus(bodies[i].velocity.times(dt))
	}
}

func energy(bodies []Body) float64 {
	total := 0.0
	for i, body := range bodies {
		total += 0.5 * body.mass * body.velocity.dot(body.velocity)
		for _, other := range bodies[i+1:] {
			gap := body.position.minus(other.position)
			total -= body.mass * other.mass / math.Sqrt(gap.dot(gap))
		}
	}
	return total
}

func main() {
	steps, _ := strconv.Atoi(os.Args[1])
	bodies := []Body{
		{Vec3{0.0, 0.0, 0.0}, Vec3{-0.00039, -0.00328, 0.00002}, 39.47842},
		{Vec3{4.84143, -1.16032, -0.10362}, Vec3{0.60633, 2.81199, -0.02522}, 0.03769},
		{Vec3{8.34337, 4.12480, -0.40352}, Vec3{-1.01077, 1.82566, 0.00842}, 0.01129},
		{Vec3{12.89437, -15.11115, -0.22331}, Vec3{1.08279, 0.86871, -0.01083}, 0.00172},
		{Vec3{15.37970, -25.91931, 0.17926}, Vec3{0.97909, 0.59470, -0.03476}, 0.00203},
	}
	fmt.Printf("%.9f\n", energy(bodies))
	for step := 0; step < steps; step++ {
		advance(bodies, 0.01)
	}
	fmt.Printf("%.9f\n", energy(bodies))
}
