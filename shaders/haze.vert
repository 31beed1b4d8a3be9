#version 330 core
// Covers the screen, and says in which direction each pixel looks.
#include "quad.glsl"

uniform mat4 unproject;
out vec3 sight;

void main() {
    gl_Position = vec4(quad_corner(), 0, 1);
    sight = (unproject * gl_Position).xyz;
}
