#version 330 core
// A stroke is all that lies within one width of its spine. The distance keeps its edge smooth at any size.
in vec3 stroke;
in vec4 ink;
out vec4 pixel;

void main() {
    float away = length(max(abs(stroke.xy) - vec2(stroke.z, 0), 0.));
    pixel = ink * clamp((1. - away) / fwidth(stroke.y) + .5, 0., 1.);
}
