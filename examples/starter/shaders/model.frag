#version 330 core
// Lights any model, with a texture or without, and fades it into the haze.
#include "air.glsl"

uniform sampler2D picture;
in vec3 point, facing, paint;
in vec2 at;
out vec4 pixel;

void main() {
    vec3 normal = normalize(facing), ray = point - eye;
    vec3 air = haze(vec2(ray.x, abs(ray.y)) / -ray.z);
    float rim = pow(1. - abs(dot(normal, normalize(ray))), 3.);
    pixel = texture(picture, at);
    if (pixel.a < .1 || point.y < 0.) discard;
    vec3 lit = pixel.rgb * paint * (.7 + air * .4 + normal.x * .35 + abs(normal.y) * .2) + glow() * rim * .12;
    pixel.rgb = mix(air, lit, exp(ray.z * .006));
}
