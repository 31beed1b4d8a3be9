#version 330 core
// A glow stretched between two points. Wide lines would be simpler, but most drivers draw them one pixel wide.
#include "quad.glsl"

uniform mat4 view;  // from an offset from the camera to the screen
uniform vec3 lens;  // xy: the screen size of one unit at depth 1; z: the size of a pixel there, in units
uniform vec3 head, tail, light;
uniform float width;
out vec2 corner;
out vec3 glow;

void main() {
    corner = quad_corner();
    vec3 end = corner.x > 0. ? head : tail;
    // Seen from the camera, `across` is square to the beam and `along` runs with it, even when it is end-on.
    vec3 across = normalize(cross(head - tail, end) + 1e-5);
    vec3 along = normalize(cross(end, across));
    // Far away it must not vanish, and passing the camera it must not fill the screen.
    float drawn = min(max(width, length(end) * lens.z * 4.), length(end) * .06);
    gl_Position = view * vec4(end + (along * corner.x + across * corner.y) * drawn, 1);
    glow = light * 3. * smoothstep(0., 4., length(end));
}
