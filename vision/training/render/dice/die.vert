#version 330

uniform mat3 to_camera;
uniform vec3 upward;  // in the solid's own frame
uniform float distance;
uniform vec3 framing;  // centre x, centre y, zoom
uniform mat2 to_tile;

in vec3 position;
in vec3 normal;
in vec3 tangent;
in vec2 place;
in float face;

out vec3 v_position;
out vec3 v_normal;
out vec3 v_tangent;
out vec3 v_sight;
out vec2 v_place;
out vec2 v_tile;
out float v_height;
flat out float v_face;

void main() {
    vec3 seen = to_camera * position;
    float depth = 1.0 - seen.z / distance;
    // Rows are read back bottom first, so the picture is drawn upside down.
    vec2 screen = (seen.xy - framing.xy * depth) * framing.z * vec2(1.0, -1.0);
    gl_Position = vec4(screen, 0.0, depth);
    v_position = position;
    v_normal = to_camera * normal;
    v_tangent = to_camera * tangent;
    v_sight = vec3(0.0, 0.0, distance) - seen;
    v_place = place;
    v_tile = to_tile * place + 0.5;
    v_height = dot(position, upward) + 1.0;
    v_face = face;
}
