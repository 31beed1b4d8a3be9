#version 330 core
// Each mote of the one cube is drawn once in every tile of a block that is centred on the camera.
#include "streak.glsl"

uniform vec3 smear;  // how far a still thing seems to move while the shutter is open
uniform vec4 blast;  // where and when the last explosion was

void main() {
    const int tiles = 8;
    const float cube = 10., reach = cube * float(tiles) / 2., ripple_speed = 90.;
    int copy = gl_VertexID / 6;
    vec3 place = position + vec3(ivec3(copy, copy / tiles, copy / tiles / tiles) % tiles) * cube;
    // A slow wander hides the rows. What the camera leaves behind comes round to the front, faded out by then.
    vec3 wander = sin(place.yzx * 9. + place.zxy + time * .1);
    vec3 offset = mod(place + wander * 5. - eye, reach * 2.) - reach;
    float range = length(offset);
    // An explosion sends out a ripple, which pushes the motes aside and makes them flare as it passes.
    vec3 from_blast = offset + eye - blast.xyz;
    float age = time - blast.w, ripple = exp(-abs(length(from_blast) - age * ripple_speed) * .1 - age);
    float glitter = sin(time * 2. + dot(place, place)) * .4 + .6 + ripple * 4.;
    float fade = smoothstep(2., 9., range) * smoothstep(0., reach * .7, reach - range);
    streak(offset + normalize(from_blast) * ripple * 2., smear, size * (1.3 + wander.x * .7), fade * glitter);
}
