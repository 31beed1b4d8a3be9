// The light and the haze, which the sky and the models share. view.py sets the uniforms.
uniform vec3 eye;
uniform float flown;

// Day turns to night and back as you fly.
float night() {
    return .5 - .5 * cos(flown / 500.);
}

vec3 glow() {
    return mix(vec3(1.5, .85, .35), vec3(.5, .85, 1), night());
}

// Of a direction, given as its slopes to the right and up.
float fromSun(vec2 slope) {
    return length(slope - vec2(0, .14));
}

// Red, green and blue each fade at their own rate away from the sun, which gives the bands of a sunset.
vec3 haze(vec2 slope) {
    vec3 fade = mix(vec3(1.5, 2.7, 1.6), vec3(4, 2.6, 1.9), night());
    return glow() * exp(-(slope.y * 1.7 + fromSun(slope) * .35) * fade) + mix(vec3(.02, .04, .24), vec3(.02, .01, .1), night());
}
