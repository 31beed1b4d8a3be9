#version 330 core
// A low sun over a still sea. The sea is only the sky again, upside down and rippled, with the models mirrored in it.
#include "air.glsl"

uniform mat4 view;
uniform sampler2D mirrored;
in vec2 uv;
out vec4 pixel;

// Bands from -1 to 1, bent until they look like water or cloud.
float swell(vec2 at) {
    return sin(at.y + sin(at.x + sin(at.y * .7) * 2.) * 2. + sin(at.x * .3 + at.y * 1.9));
}

void main() {
    vec3 ray = inverse(mat3(view)) * vec3(uv * 2. - 1., 1);
    vec2 slope = ray.xy / -ray.z;
    vec2 water = vec2(slope.x, -1) * eye.y / -slope.y;  // where the ray meets the sea
    float ripple = ray.y < 0. ? swell((water + vec2(eye.x, -flown)) * vec2(.7, 1.5)) * slope.y : 0.;
    slope = vec2(slope.x + ripple * .1, abs(slope.y + ripple * .07));

    float sun = fromSun(slope), cloud = swell(vec2(slope.x * 1.5, 4) / (slope.y + .1) + vec2(4, flown * .01));
    float shine = smoothstep(0., .002, .152 - sun) * (.35 + slope.y * 3.) + exp(-sun * 9.) * .3;
    vec3 colour = haze(slope) + glow() * (shine + smoothstep(.3, 1.2, cloud) * slope.y * exp(-sun * 3.5));
    vec2 cell = floor(slope * 40.);  // each has a star, and most are too faint to see
    float star = fract(sin(cell.x * 7. + cell.y * cell.y) * 999.);
    colour += smoothstep(0., .08, .08 - distance(fract(slope * 40.), .1 + fract(star * vec2(37, 91)) * .8))
        * pow(star, 9.) * slope.y * (1. + night() * 4.);

    if (ray.y < 0.) {
        vec4 image = texture(mirrored, vec2(uv.x, 1. - uv.y) + ripple * .03);
        // Water reflects less the more steeply you look into it.
        colour = mix(colour * (1. - image.a) + image.rgb, haze(slope), .3 + slope.y * .8);
        colour *= vec3(.7, .75, .9) * (1. + ripple * .3);
    }
    pixel = vec4(colour, 1);
}
