#version 330 core
// A round, soft light that adds to what is behind it, and burns to white where it is too bright.
in vec2 corner;
in vec3 glow;
out vec4 pixel;

void main() {
    float inside = max(1. - length(corner), 0.);
    vec3 light = glow * inside * inside;
    pixel = vec4(light + dot(max(light - 1., 0.), vec3(.5)), 0);
}
