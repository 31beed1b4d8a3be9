#version 330 core
// A rectangle on the screen, measured in half-heights from its centre.
#include "quad.glsl"

uniform vec2 centre, extent;
uniform vec2 facing;  // where the rectangle's own x axis points
uniform float aspect;
out vec2 corner;

void main() {
    corner = quad_corner();
    vec2 place = centre + mat2(facing, -facing.y, facing.x) * (corner * extent);
    gl_Position = vec4(place.x / aspect, place.y, 0, 1);
}
