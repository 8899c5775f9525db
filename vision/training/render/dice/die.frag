#version 330

uniform sampler2DArray tiles;
uniform sampler2D noise;
uniform sampler2D filigree;

uniform vec3 body, vein, ink;
uniform float marbling, speckle, translucency, gloss, engraving, wear, glow, ornament, diffusion;

uniform vec3 lamp, window, sky;  // directions, as the camera sees them
uniform vec3 strengths;          // ambient light, lamp, glare
uniform mat3 grain;              // gives each die its own cut of the noise
uniform vec3 counted;            // the face that counts (or -1 for any), and between which heights
uniform vec2 coloured;           // 1 where the tile brings its own colours: top face, other faces
uniform float face_count, clearing;

in vec3 v_position;
in vec3 v_normal;
in vec3 v_tangent;
in vec3 v_sight;
in vec2 v_place;
in vec2 v_tile;
in float v_height;
flat in float v_face;

layout(location = 0) out vec4 picture;
layout(location = 1) out vec2 marks;

// 0 in the middle of a regular face, and 1 on its edge.
float towards_edge() {
    float sector = 6.2832 / (face_count == 6.0 ? 4.0 : face_count == 12.0 ? 5.0 : 3.0);
    float off_square = mod(atan(v_place.x, -v_place.y) + sector / 2.0, sector) - sector / 2.0;
    return length(v_place) * cos(off_square);
}

// A sensor averages over its pixel. One sample would lose the strokes of small or slanting print.
vec4 print_in_pixel() {
    vec2 across = dFdx(v_tile), down = dFdy(v_tile);
    vec2 first = 0.375 * across + 0.125 * down, second = 0.375 * down - 0.125 * across;
    return (texture(tiles, vec3(v_tile + first, v_face)) + texture(tiles, vec3(v_tile - first, v_face))
          + texture(tiles, vec3(v_tile + second, v_face)) + texture(tiles, vec3(v_tile - second, v_face))) / 4.0;
}

void main() {
    vec3 cut = grain * v_position;
    vec4 coarse = texture(noise, cut.xy * 0.11 + cut.z * 0.07);
    vec4 fine = texture(noise, cut.yz * 0.3 + coarse.xy * 0.12 + cut.x * 0.17);
    vec3 plastic = mix(body, vein, marbling * smoothstep(0.35, 0.65, mix(coarse.z, fine.x, 0.35)));
    plastic = mix(plastic, mix(vein, ink, 0.35), speckle * smoothstep(0.56, 0.66, fine.w));

    vec4 print = print_in_pixel();
    vec2 slope = print.a - vec2(texture(tiles, vec3(v_tile + vec2(0.025, 0.0), v_face)).a,
                                texture(tiles, vec3(v_tile + vec2(0.0, 0.025), v_face)).a);
    vec3 flat_normal = normalize(v_normal);
    vec3 bend = slope.y * cross(flat_normal, v_tangent) - slope.x * v_tangent;
    vec3 normal = normalize(flat_normal + engraving * 0.7 * bend);
    vec3 sight = normalize(v_sight);
    float facing = max(dot(flat_normal, sight), 0.0);

    // Through clear plastic the far side's print shows, displaced and mirrored.
    vec2 beyond = vec2(1.0 - v_tile.x, v_tile.y) * 1.15 - 0.075 + (flat_normal.xy + sky.xy) * 0.3;
    float ghost = texture(tiles, vec3(beyond, mod(v_face + 1.0, face_count))).a;
    vec3 inside = plastic * (0.35 + 1.1 * coarse.x * coarse.y + 0.5 * (1.0 - facing));
    plastic = mix(plastic, mix(inside, ink * (0.25 + 0.75 * body), 0.4 * ghost), translucency);

    // The most ornate dice are carved: each face is an inked panel, with its print left standing.
    bool carved = ornament > 0.72 && coloured.x + coloured.y == 0.0 && mod(face_count, 20.0) != 10.0;
    float panel = carved ? 1.0 - smoothstep(0.72, 0.78, towards_edge()) : 0.0;
    float clear = carved ? 0.7 * clearing : clearing;
    float border = smoothstep(clear, clear + 0.06, length(v_place)) * (carved ? panel : 1.0);
    vec3 inverse = plastic + ink;
    float flourish = texture(filigree, abs(v_place) * 0.4 + grain[0].xy).r;
    flourish = carved ? smoothstep(0.1, 0.4, flourish) : flourish;
    plastic = mix(plastic, ink, ornament * border * flourish);

    float paint = 1.0 - wear * smoothstep(0.4, 0.7, fine.y);
    vec3 tint = mix(ink, vec3(1.0), v_face < 0.5 ? coloured.x : coloured.y);
    vec3 albedo = plastic * (1.0 - print.a * paint) + print.rgb * tint * paint;
    albedo = mix(albedo, clamp(inverse - albedo, 0.0, 1.0), panel);

    float light = strengths.x * (0.72 + 0.28 * dot(normal, sky)) * (0.8 + 0.2 * min(v_height, 1.0))
                + strengths.y * max(dot(normal, lamp), 0.0);
    light = mix(light, 0.9, max(translucency * 0.4, diffusion));
    vec3 mirrored = reflect(-sight, normal);
    float spark = pow(max(dot(mirrored, lamp), 0.0), 12.0 + 160.0 * gloss);
    float sheen = smoothstep(0.8, 0.99, dot(mirrored, window) + 0.12 * (coarse.y - 0.5));
    float rim = pow(1.0 - facing, 3.0);
    vec3 colour = albedo * light + gloss * (0.75 * spark + strengths.z * sheen + 0.2 * rim);
    colour += glow * (print.rgb * (tint + 0.3) + ink * 0.3 * coarse.z);

    float opacity = 1.0 - 0.3 * translucency * facing * (1.0 - print.a);
    picture = vec4(min(colour, 1.0) * opacity, opacity);
    float counts = float((counted.x < 0.0 || v_face == counted.x)
                         && v_height > counted.y && v_height < counted.z);
    marks = vec2(counts, counts * print.a);
}
