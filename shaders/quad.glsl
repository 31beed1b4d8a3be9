// Six vertices make a square, with no buffer: this gives the current one's corner, from -1 to 1.
vec2 quad_corner() {
    int index = gl_VertexID % 3 + gl_VertexID / 3 % 2;
    return vec2(index % 2, index / 2) * 2. - 1.;
}
