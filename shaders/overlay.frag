#version 330 core
// The HUD's shapes. Each is a distance to its outline, which keeps edges smooth at any size.
uniform int shape;
uniform vec2 extent;
uniform vec4 ink;
uniform sampler2D letter;
in vec2 corner;
out vec4 pixel;

void main() {
    vec2 point = abs(corner) * extent;
    float outside = -1.;  // a bar or a letter fills its rectangle
    if (shape == 0)  // a tracker: the four corners of a square
        outside = max(abs(max(point.x, point.y) - extent.x + .007) - .002, extent.x * .55 - min(point.x, point.y));
    if (shape == 1)  // an arrowhead that points along x
        outside = max(abs(corner.x + abs(corner.y) - .4) - .32, abs(corner.y) - .85) * extent.x;
    if (shape == 2)  // the reticle: a ring and a dot
        outside = min(abs(length(point) - .032) - .001, length(point) - .005);
    float cover = clamp(1. - outside / length(fwidth(corner * extent)), 0., 1.);
    if (shape == 4)
        cover = texture(letter, corner * .5 + .5, -.5).a;
    pixel = vec4(ink.rgb, 1) * ink.a * cover;
}
