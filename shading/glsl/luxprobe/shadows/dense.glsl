// The shadow of any number of triangles. Each of a fixed set of rows walks the tree with a mask of 32 points, as in
// Schwarz and Stamminger 2007, "Bitmask Soft Shadows". A box is passed over once it could hide no point that still
// shows, so the work grows with the logarithm of the count of triangles.
#ifndef LUXPROBE_SHADOWS_DENSE_GLSL
#define LUXPROBE_SHADOWS_DENSE_GLSL

#include "luxprobe/shadows/blocker.glsl"
#include "luxprobe/shadows/tally.glsl"

// Four rows share each walk.
const int LUX_DENSE_ROWS = 16;

// Of each of four rows. Its point i lies at x = first + i x pitch.
struct LuxRows {
  vec4 y;
  float slant;
  mat4x2 chords;
  vec4 first;
  vec4 per_pitch;  // One over the pitch.
};

uvec4 lux_points_before(LuxRows rows, vec4 x) {
  uvec4 count = uvec4(clamp(ceil((x - rows.first) * rows.per_pitch), 0.0, 32.0));
  return (uvec4(1u) << count / 2u << (count + 1u) / 2u) - 1u;  // In two steps, as a shift by 32 is undefined.
}

uvec4 lux_points_between(LuxRows rows, vec4 from, vec4 to) {
  return lux_points_before(rows, to) & ~lux_points_before(rows, from);
}

// Whether a box is on one of the rows where that still shows.
bool lux_may_hide(LuxNode node, LuxAperture aperture, mat3 dual, LuxRows rows, uvec4 shown) {
  // A point's x is the ratio of these two, which the box bounds.
  vec2 across = vec2(-lux_support(node, -dual[0]), lux_support(node, dual[0]));
  vec2 depths = vec2(-lux_support(node, -dual[2]), lux_support(node, dual[2]));
  vec2 span = across / max(vec2(across.x < 0.0 ? depths.x : depths.y, across.y > 0.0 ? depths.x : depths.y), 1e-24);
  shown &= lux_points_between(rows, span.xxxx, span.yyyy);
  bool on_a_row = false;
  for (int i = 0; i < 4; ++i) {
    vec3 off_row = dual[1] - rows.slant * dual[0] - rows.y[i] * dual[2];
    on_a_row = on_a_row || (shown[i] != 0u && abs(dot(node.centre, off_row)) <= dot(node.half_size, abs(off_row)));
  }
  return on_a_row && depths.y > 0.0 && -lux_support(node, -aperture.ahead) <= aperture.depths.y;
}

// A bit for each point that shows.
uvec4 lux_trace_points(LuxLight light, vec3 origin, LuxAperture aperture, LuxRows rows) {
  mat3 dual = lux_cofactors(aperture.basis);
  LuxTreeWalk walk = lux_walk_tree(light);
  uvec4 shown = -uvec4(lessThan(transpose(rows.chords)[0], transpose(rows.chords)[1]));
  while (shown != uvec4(0u) && walk.address < walk.end) {
    while (lux_is_at_node(walk)) {
      LuxNode node = lux_node(walk, origin);
      lux_pass_node(walk, node, lux_may_hide(node, aperture, dual, rows, shown));
    }
    if (walk.faces == 0) break;
    LuxFace face = lux_next_face(walk, origin);
    if (!lux_can_hide(light, aperture, face)) continue;
    LuxBlocker blocker = lux_blocker(light, aperture, face);
    mat4 spans;
    for (int i = 0; i < 4; ++i) {
      spans[i] = lux_hidden_spans(light, aperture, blocker, LuxRow(rows.y[i], rows.slant), rows.chords[i]);
    }
    spans = transpose(spans);
    shown &= ~lux_points_between(rows, spans[0], spans[1]);
    if (lux_is_solid(light)) shown &= ~lux_points_between(rows, spans[2], spans[3]);
  }
  return shown;
}

void lux_count_points(inout LuxTally tally, LuxLight light, LuxAperture aperture, LuxRow row, float height, vec2 chord,
                      uint shown) {
  const int longest = int(min(16.0 * LUX_GRAIN, 8.0));
  for (int first = chord.x < chord.y ? 0 : 32; first < 32;) {
    bool shows = (shown >> first & 1u) != 0u;
    int count = min(findLSB((shows ? ~shown : shown) >> first | 1u << longest), 32 - first);
    vec2 run = mix(chord.xx, chord.yy, vec2(first, first + count) / 32.0);
    lux_count_run(tally, light, aperture, row, height, run, shows);
    first += count;
  }
}

void lux_trace_rows(inout LuxTally tally, LuxLight light, vec3 origin, LuxAperture aperture) {
  LuxRows rows;
  // A rect's own sides are likely to be parallel to edges in the scene, which would then cross a whole row at once.
  rows.slant = light.type == LUX_RECT ? 0.25 : 0.0;
  float height = 2.0 * (1.0 + rows.slant) / float(LUX_DENSE_ROWS);
  for (int row = 0; row < LUX_DENSE_ROWS; row += 4) {
    vec4 numbers = float(row) + vec4(0.5, 1.5, 2.5, 3.5);
    rows.y = numbers * height - (1.0 + rows.slant);
    for (int i = 0; i < 4; ++i) rows.chords[i] = lux_chord(light, aperture, LuxRow(rows.y[i], rows.slant));
    mat2x4 ends = transpose(rows.chords);
    rows.per_pitch = 32.0 / max(ends[1] - ends[0], 1e-6);
    rows.first = ends[0] + fract(0.618034 * numbers) / rows.per_pitch;
    uvec4 shown = lux_trace_points(light, origin, aperture, rows);
    for (int i = 0; i < 4; ++i) {
      lux_count_points(tally, light, aperture, LuxRow(rows.y[i], rows.slant), height, rows.chords[i], shown[i]);
    }
  }
}

#endif
