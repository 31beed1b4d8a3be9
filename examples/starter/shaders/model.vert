#version 330 core
// Places any model. The kit's Renderer gives it `view`, `place` and the attributes.
uniform mat4 view, place;
uniform float burst;  // seconds since the model was hit
in vec3 position, normal, colour;
in vec2 uv;
out vec3 point, facing, paint;
out vec2 at;

void main() {
    // A burst shrinks each triangle, and throws it its own way.
    point = (place * vec4(position * exp(-burst * 3.), 1)).xyz;
    point += sin(gl_VertexID / 3 * vec3(2, 5, 7) + 1.) * sqrt(burst) * 4.;
    facing = mat3(place) * normal;
    paint = colour;
    at = uv;
    gl_Position = view * vec4(point, 1);
}
