#version 330 core
uniform vec3 sun;
uniform float flash;  // 1 just after a hit
in vec3 offset;
in vec4 surface;
out vec4 pixel;

void main() {
    // Faces are flat, so the normal is how the surface changes from pixel to pixel. It always faces the camera.
    vec3 normal = normalize(cross(dFdx(offset), dFdy(offset)));
    vec3 sight = normalize(offset);
    float facing = clamp(-dot(normal, sight), 0., 1.);
    vec3 sunlight = vec3(.8, .65, .45) * max(dot(normal, sun), 0.);
    vec3 skylight = vec3(.8, .88, 1) * (.45 + .4 * facing + .15 * normal.y);
    float glint = pow(max(dot(reflect(sight, normal), sun), 0.), 12.);
    vec3 lit = surface.rgb * (sunlight + skylight) + vec3(.4, .28, .16) * glint;
    pixel = vec4(mix(lit, surface.rgb, surface.a) + flash * vec3(.8, .5, .4), 1);
}
