// What both stages know. view.py sets the uniforms.
const int GLIDER = 0, SPIRE = 1, GEM = 2, SKY = 3, LETTER = 4;
const vec3 EYE = vec3(0, 3.6, 8);  // above and behind the glider

uniform int kind;
uniform vec3 flight;  // the glider's x, its drift and the distance flown
uniform vec4 place;  // of a part: x, z, size and burst. Of a letter: x, y, half-width and half-height
