#version 330 core
// Stars and the sun. Their positions are directions, and the camera's place plays no part, so they never come nearer.
#include "billboard.glsl"

void main() {
    // An ember lives its life over and over. A light with no life burns steadily.
    float phase = life > 0. ? fract((time - born) / life) : .5;
    billboard(position + velocity * life * phase, size, sin(phase * 3.1416));
    gl_Position.z = 0.;
}
