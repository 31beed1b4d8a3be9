#version 330 core
// Faint clouds behind the stars, so that every part of the sky can be told from the others.
uniform vec3 sun;
in vec3 sight;
out vec4 pixel;

void main() {
    vec3 direction = normalize(sight);
    // Bending space by waves of rising frequency turns smooth bands into wisps.
    vec3 bent = direction * 2.;
    for (float frequency = 1.6; frequency < 30.; frequency *= 1.9)
        bent += sin(bent.yzx * frequency + frequency) * 1.1 / frequency;
    float height = dot(bent, vec3(-.3, 1, -.15));
    float cloud = 1. / (1. + height * height * 4.);
    vec3 tint = mix(vec3(.02, .11, .2), vec3(.2, .05, .2), sin(bent.x * 1.5 + bent.z) * .5 + .5);
    float warmth = max(dot(direction, sun), 0.);
    warmth *= warmth * warmth;
    // A little noise hides the steps between dark shades.
    float dither = fract(dot(gl_FragCoord.xy, vec2(.755, .57))) / 255.;
    pixel = vec4(vec3(.005, .008, .025) + (tint + vec3(.2, .07, 0) * warmth * warmth) * cloud + dither, 1);
}
