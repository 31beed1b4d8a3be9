#version 330 core
// A low sun over a still sea. The sea is only the sky again, upside down and rippled.
#include "scene.glsl"

uniform sampler2D letter;
in vec3 ray, paint, edges;
out vec4 pixel;

// Bands from -1 to 1, bent until they look like water or cloud.
float swell(vec2 at) {
    return sin(at.y + sin(at.x + sin(at.y * .7) * 2.) * 2. + sin(at.x * .3 + at.y * 1.9));
}

void main() {
    float flown = flight.z, night = .5 - .5 * cos(flown / 500.);
    vec2 view = ray.xy / -ray.z;
    vec2 water = vec2(view.x, -1) * EYE.y / -view.y;  // where the ray meets the sea
    float ripple = view.y < 0. ? swell((water + vec2(flight.x, -flown)) * vec2(.7, 1.5)) * view.y : 0.;
    view = vec2(view.x + ripple * .1, abs(view.y + ripple * .07));

    // Red, green and blue each fade at their own rate away from the sun, which gives the bands of a sunset.
    float sun = length(view - vec2(0, .14));
    vec3 glow = mix(vec3(1.5, .85, .35), vec3(.5, .85, 1), night);
    vec3 fade = mix(vec3(1.5, 2.7, 1.6), vec3(4, 2.6, 1.9), night);
    vec3 haze = glow * exp(-(view.y * 1.7 + sun * .35) * fade) + mix(vec3(.02, .04, .24), vec3(.02, .01, .1), night);

    vec3 colour;
    if (kind < SKY) {
        vec3 normal = normalize(cross(dFdx(ray), dFdy(ray)));
        vec3 inside = edges / fwidth(edges);  // in pixels
        float rim = exp(-min(inside.x, min(inside.y, inside.z)));
        colour = paint * (kind == SPIRE ? haze * .6 + .45 + normal.x * .35 : vec3(1.1 + normal.x * .4));
        colour = mix(haze, colour + glow * rim * .4, exp(ray.z * .008));
    } else {
        colour = haze + glow * (smoothstep(0., .002, .152 - sun) * (.35 + view.y * 3.) + exp(-sun * 9.) * .3);
        float cloud = swell(vec2(view.x * 1.5, 4) / (view.y + .1) + vec2(4, flown * .01));
        colour += glow * smoothstep(.3, 1.2, cloud) * view.y * exp(-sun * 3.5);
        vec2 cell = floor(view * 40.);  // each has a star, and most are too faint to see
        float star = fract(sin(cell.x * 7. + cell.y * cell.y) * 999.);
        colour += smoothstep(0., .08, .08 - distance(fract(view * 40.), .1 + fract(star * vec2(37, 91)) * .8))
            * pow(star, 9.) * view.y * (1. + night * 4.);
    }
    // Water reflects less the more steeply you look into it.
    if (ray.y < (kind < SKY ? -EYE.y : 0.))
        colour = mix(colour, haze, .3 + view.y * .8) * vec3(.7, .75, .9) * (1. + ripple * .3);
    pixel = kind == LETTER ? texture(letter, ray.xy) : vec4(colour, 1);
}
