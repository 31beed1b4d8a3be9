#version 330 core
uniform mat4 view;
uniform mat4 model;  // from the hull's own space to an offset from the camera
in vec3 position;
in vec4 paint;  // a colour, and whether it shines by itself
out vec3 offset;
out vec4 surface;

void main() {
    offset = (model * vec4(position, 1)).xyz;
    surface = paint;
    gl_Position = view * vec4(offset, 1);
}
