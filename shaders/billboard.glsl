// A particle as a square that faces the camera, for glow.frag to make round.
#include "quad.glsl"

uniform mat4 view;  // from an offset from the camera to the screen
uniform vec3 lens;  // xy: the screen size of one unit at depth 1; z: the size of a pixel there, in units
uniform float time;
out vec2 corner;
out vec3 glow;
in vec3 position, velocity, colour;
in float opacity, size, born, life;

void billboard(vec3 offset, float radius, float brightness) {
    corner = quad_corner();
    gl_Position = view * vec4(offset, 1);
    // Anything under a pixel would flicker as it moves, so it is drawn larger and dimmer instead.
    float drawn = max(radius, gl_Position.w * lens.z * 2.);
    glow = colour * opacity * brightness * radius / drawn;
    gl_Position.xy += corner * lens.xy * drawn * float(brightness > 0.);
}
