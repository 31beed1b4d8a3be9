#version 330 core
// One disc of the lens flare. A lens bends each colour differently, so red, green and blue each get a disc of their own.
uniform vec2 sun;  // on the screen
uniform vec4 ink;
in vec2 corner;
out vec4 pixel;

void main() {
    vec2 shift = sun / (length(sun) + .2) * .1;
    vec3 radius = vec3(length(corner - shift) / .9, length(corner) / .84, length(corner + shift) / .78);
    vec3 disc = (1. - smoothstep(.9, 1., radius)) * (.45 + .55 * radius * radius);
    pixel = vec4(disc * ink.rgb * ink.a, 0);
}
