#version 330 core
// One stroke of a glyph, from one digit of its path to the next.
#include "quad.glsl"

uniform vec2 extent;  // where the screen's top right corner is
uniform bool outline;  // a wider, dark stroke, which keeps the glyph legible against the sun and the nebula
in vec2 centre, facing;
in vec3 colour;
in float weight, slant, path;
out vec3 stroke;  // how far along and across this point is from the stroke's middle, and its half-length, in widths
out vec4 ink;

vec2 key(int digits) {
    int index = digits % 10 - 1;
    vec2 point = vec2(index % 3, index / 3) - 1.;
    return mat2(facing, -facing.y, facing.x) * (point + vec2(point.y * slant, 0));
}

void main() {
    const float margin = 2.;  // in widths, for the soft edge
    int digits = int(path);
    for (int done = 0; done < gl_VertexID / 6; done++)
        digits /= 10;
    float width = length(facing) * .11 + weight + (outline ? .005 : 0.);
    vec2 start = key(digits), span = key(digits / 10) - start, along = normalize(span);
    float half_length = length(span) / width / 2.;
    stroke = vec3(quad_corner() * vec2(half_length + margin, margin), half_length);
    ink = outline ? vec4(colour * .04, .9) : vec4(colour, 1);
    vec2 place = centre + start + span / 2. + mat2(along, -along.y, along.x) * stroke.xy * width;
    gl_Position = digits > 9 ? vec4(place / extent, 0, 1) : vec4(2, 0, 0, 1);
}
