#version 330 core
// Sparks and fire. Everything follows from the particle's age, so nothing is uploaded after its birth.
#include "billboard.glsl"

uniform vec3 eye;

void main() {
    const float drag = 2.;
    float age = time - born;
    float left = age < 0. ? 0. : max(1. - age / life, 0.);
    vec3 offset = position - eye + velocity * (1. - exp(-drag * age)) / drag;
    // Fire thins out as it nears the camera, or flying through an explosion would turn the screen white.
    float thinning = smoothstep(1.5, 9., length(offset) / size);
    billboard(offset, size * (1.5 - left * .5), left * thinning);
}
