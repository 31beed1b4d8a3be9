#version 330 core
// Places everything: the model's three parts, the sky and the letters. `kind` says which this is.
#include "scene.glsl"

uniform float aspect;
in vec3 position, colour;
out vec3 ray, paint, edges;

mat2 turn(float angle) {
    return mat2(cos(angle), sin(angle), -sin(angle), cos(angle));
}

void main() {
    // `quad()` draws six vertices with no attributes, and these are its corners.
    vec2 corner = vec2(gl_VertexID % 2, (gl_VertexID + 1) / 3 % 2) * 2. - 1.;
    float x = flight.x, drift = flight.y, flown = flight.z, burst = place.w;

    ray = position * place.z / 4. * exp(-burst * (kind == GEM ? 12. : 1.5));
    if (kind == GLIDER) ray.xy *= turn(drift * .7);
    else ray.xz *= turn(kind == GEM ? flown * .1 : place.x);
    // A burst shrinks each triangle, and throws it its own way.
    ray += sin(gl_VertexID / 3 * vec3(2, 5, 7) + 1.) * sqrt(burst) * 4.;
    if (kind != SPIRE) ray.y += .7;
    ray.y *= smoothstep(-200., -120., place.y) * (1 - gl_InstanceID * 2);  // rise from the sea, and mirror in it
    ray += vec3(place.x - x + drift, 0, place.y) - EYE;  // from here on, as seen from the camera

    paint = colour;
    edges = mat3(1)[gl_VertexID % 3];  // across a triangle, each of these falls to 0 at one edge
    gl_Position = vec4(ray.xy * turn(-drift * .1) * 1.5, -ray.z - 1., -ray.z);
    if (kind == SKY) {
        ray = vec3(corner * vec2(aspect, 1) * turn(drift * .1), -1.5);
        gl_Position = vec4(corner * vec2(aspect, 1), .9999, 1);
    }
    if (kind == LETTER) {
        ray.xy = corner * .5 + .5;
        gl_Position = vec4(place.xy + corner * place.zw, -1, 1);
    }
    gl_Position.x /= aspect;
}
