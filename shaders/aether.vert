#version 330 core
// Each mote of the one cube is drawn once in every tile of a block that is centred on the camera.
#include "billboard.glsl"

uniform vec3 eye;
uniform float cube;
uniform int tiles;

void main() {
    int copy = gl_VertexID / 6;
    vec3 place = position + vec3(ivec3(copy, copy / tiles, copy / tiles / tiles) % tiles) * cube;
    // What the camera leaves behind comes round to the front. It has faded out by then, so no edge shows.
    float reach = cube * float(tiles) / 2.;
    vec3 offset = mod(place - eye + reach, reach * 2.) - reach;
    float range = length(offset);
    float fade = smoothstep(1., 4., range) * (1. - smoothstep(reach * .3, reach, range));
    float glitter = sin(time * 3. + born + dot(place, vec3(1.7, 2.9, 4.3))) * .5 + .5;
    billboard(offset, size, fade * (.3 + glitter * glitter * glitter * 2.));
}
