// The shadow of a list of blockers. Along a row of the aperture it is exact, as in Billen and Dutre 2016, "Line
// Sampling for Direct Illumination". Here the rows are not random: each stands for a band, and bands end at the
// blockers' corners. Within one, every edge runs straight across, so even its middle row gives its area. What error
// is left comes from edges that cross, and from the curve of the outline and of the lobe.
#ifndef LUXPROBE_SHADOWS_SWEEP_GLSL
#define LUXPROBE_SHADOWS_SWEEP_GLSL

#include "luxprobe/shadows/gather.glsl"
#include "luxprobe/shadows/tally.glsl"

// The fewest bands, and the most of an angle that one may span: in radians, and in widths of the lobe.
const float LUX_LEAST_BANDS = 5.0;
const vec2 LUX_WIDEST_BAND = vec2(0.3, 0.6);
const float LUX_LONGEST_RUN = 0.5;  // In widths of the lobe.

// A gap this narrow is rounding, where two faces meet without sharing corners.
const float LUX_CRACK = 1e-5;

// A sweep gives up after this many turns of its loops. lavapipe 22.3 allows 65,535 in all.
const int LUX_MOST_SWEEP_WORK = 24000;

uint lux_corners[LUX_MOST_BLOCKERS][5];  // For each edge of a blocker: the y of its two ends, in 16 bits apiece.
vec2 lux_spans[LUX_MOST_BLOCKERS];       // What is hidden of the row at hand.
uint lux_sorted[LUX_MOST_BLOCKERS];      // The entries from left to right, in which order spans need little sorting.

// Lists the ends of a blocker's edges, as the others and the outline cut them, and returns the least x of those. An
// edge that nothing is left of gets 1, and an upright one any value: a band may end anywhere.
float lux_list_corners(LuxLight light, int index) {
  LuxBlocker blocker = lux_blockers[index];
  vec3 planes[5] = {blocker.sides[0], blocker.sides[1], blocker.sides[2], blocker.sides[3], blocker.nearness};
  float leftmost = 1.0;
  for (int i = 0; i < 5; ++i) {
    float steepest = 1e-3 * abs(planes[i].x) + 1e-18;
    vec2 line = planes[i].zx / -(abs(planes[i].y) > steepest ? planes[i].y : steepest);
    LuxRow edge = LuxRow(clamp(line.x, -1e6, 1e6), line.y);
    vec2 span = vec2(-1.0, 1.0);
    if (light.type != LUX_RECT && light.type != LUX_TUBE) {
      span = lux_span_in_ball(vec3(0.0, edge.y, 0.0), vec3(1.0, edge.slant, 0.0), 1.0);
    }
    for (int k = 0; k < 5; ++k) {
      if (k != i && planes[k] != planes[i]) span = lux_overlap(span, lux_span_within(planes[k], edge));
    }
    lux_corners[index][i] = packSnorm2x16(span.x < span.y ? edge.y + edge.slant * span : vec2(1.0));
    if (span.x < span.y) leftmost = min(leftmost, span.x);
  }
  return leftmost;
}

// One that is only a step of an entry's range later is the same corner.
float lux_corner_after(float y, float corner) { return corner > y + 1.5 * LUX_ENTRY_STEP ? corner : 1.0; }

float lux_first_corner_after(float y, int index) {
  float first = 1.0;
  for (int i = 0; i < 5; ++i) {
    vec2 ends = unpackSnorm2x16(lux_corners[index][i]);
    first = min(first, min(lux_corner_after(y, ends.x), lux_corner_after(y, ends.y)));
  }
  return first;
}

// How far y moves while the row turns by about a radian, or less as it leaves the nearest point.
float lux_y_per_radian(mat3 basis, float y) {
  vec3 along = normalize(basis[0]);
  return sqrt(lux_length_squared(cross(along, basis[2] + y * basis[1])) / lux_length_squared(cross(along, basis[1])));
}

// Bands are thinner where a lobe is bright, and where a round outline turns.
float lux_band_height(LuxLight light, LuxAperture aperture, LuxTally tally, float y, float tallest) {
  vec2 heights = LUX_WIDEST_BAND * vec2(lux_y_per_radian(aperture.basis, y), lux_y_per_radian(tally.warped, y));
  if (light.type != LUX_RECT) tallest *= 0.2 + 0.8 * sqrt(max(1.0 - y * y, 0.0));
  if (light.type == LUX_TUBE) tallest *= max(abs(y), min(aperture.ends[0].z, aperture.ends[1].z));  // Its far end.
  return clamp(min(heights.x, heights.y), 0.005 * tallest, tallest) + 1e-4;
}

// The spans that are hidden so far: `count` in lux_spans, and the latest, which its neighbours mostly join.
struct LuxHidden {
  int count;
  vec2 latest;
};

void lux_hide(inout LuxHidden hidden, vec2 span) {
  if (span.x >= span.y) return;
  if (span.x <= hidden.latest.y && span.y >= hidden.latest.x) {
    hidden.latest = lux_hull(hidden.latest, span);
    return;
  }
  if (hidden.latest.x < hidden.latest.y) lux_spans[min(hidden.count++, LUX_MOST_BLOCKERS - 1)] = hidden.latest;
  hidden.latest = span;
}

// By insertion, as there are few.
void lux_sort_spans(int count, inout int work) {
  for (int i = 1; i < count; ++i) {
    vec2 span = lux_spans[i];
    int slot = i;
    for (; slot > 0 && lux_spans[max(slot - 1, 0)].x > span.x; --slot) lux_spans[slot] = lux_spans[slot - 1];
    lux_spans[slot] = span;
    work += 2 + i - slot;
  }
}

// Runs too are shorter where the lobe is bright.
float lux_run_length(LuxTally tally, LuxRow row, float x) {
  float per_radian = sqrt(lux_length_squared(tally.warped * lux_place(row, x)) / lux_length_squared(tally.warped[0]));
  return clamp(LUX_LONGEST_RUN * per_radian, 0.02, LUX_GRAIN);
}

// Counts the chord, run by run, given `count` sorted spans that may overlap.
void lux_count_row(inout LuxTally tally, LuxLight light, LuxAperture aperture, LuxRow row, float height, vec2 chord,
                   int count) {
  float hidden_to = chord.x;
  int next = 0;
  vec2 span = count > 0 ? lux_spans[0] : LUX_NO_SPAN;
  for (float x = chord.x; x < chord.y;) {
    while (span.x <= max(x, hidden_to) + LUX_CRACK) {
      hidden_to = max(hidden_to, span.y + LUX_CRACK);
      span = ++next < count ? lux_spans[min(next, LUX_MOST_BLOCKERS - 1)] : LUX_NO_SPAN;
    }
    bool shows = hidden_to <= x;
    float end = min(shows ? span.x : hidden_to, min(x + lux_run_length(tally, row, x), chord.y));
    lux_count_run(tally, light, aperture, row, height, vec2(x, end), shows);
    x = end;
  }
}

// Counts one row, and returns the first corner after `y`.
float lux_sweep_row(inout LuxTally tally, LuxLight light, LuxAperture aperture, int count, LuxRow row, float height,
                    float y, inout int work) {
  vec2 chord = lux_chord(light, aperture, row);
  LuxHidden hidden = LuxHidden(0, LUX_NO_SPAN);
  float corner = 1.0;
  for (int i = 0; i < count;) {
    int index = -1;
    while (index < 0 && i < count) {  // A loop of its own, since a software driver runs both sides of every branch.
      uint entry = lux_sorted[i++];
      vec2 range = lux_entry_range(entry);
      bool is_to_come = lux_corner_after(y, range.x) < 1.0;
      corner = is_to_come ? min(corner, range.x) : corner;
      index = is_to_come || range.y < row.y ? -1 : lux_entry_index(entry);
    }
    if (index < 0) break;
    vec4 spans = lux_hidden_spans(light, aperture, lux_blockers[index], row, chord);
    lux_hide(hidden, spans.xy);
    if (lux_is_solid(light)) lux_hide(hidden, spans.zw);
    corner = min(corner, lux_first_corner_after(y, index));
    ++work;
  }
  lux_hide(hidden, vec2(3.0, 4.0));  // Beyond the chord, and so lists the latest.
  work += hidden.count > LUX_MOST_BLOCKERS ? LUX_MOST_SWEEP_WORK : count + 2 * hidden.count + 16;
  hidden.count = min(hidden.count, LUX_MOST_BLOCKERS);

  lux_sort_spans(hidden.count, work);
  lux_count_row(tally, light, aperture, row, height, chord, hidden.count);
  return corner;
}

// False, and the tally spoilt, if the first `count` of lux_blockers are too much work.
bool lux_sweep(inout LuxTally tally, LuxLight light, LuxAperture aperture, int count) {
  vec3 horizon = aperture.horizon;
  float sets = clamp(-(horizon.z + abs(horizon.x)) / max(abs(horizon.y), 1e-18), -1.0, 1.0);
  vec2 range = horizon.y >= 0.0 ? vec2(sets, 1.0) : vec2(-1.0, -sets);
  float tallest = clamp((range.y - range.x) / LUX_LEAST_BANDS, 2e-3, 2.0 * LUX_GRAIN);
  float thinnest = float(count) / float(64 * LUX_MOST_BLOCKERS);  // A full list gets at most 128 bands at its corners.

  float corner = 1.0;
  for (int i = 0; i < count; ++i) {
    lux_spans[i] = vec2(lux_list_corners(light, i), i);
    corner = min(corner, lux_first_corner_after(range.x, i));
  }
  int work = 0;
  lux_sort_spans(count, work);
  for (int i = 0; i < count; ++i) lux_sorted[i] = lux_entries[int(lux_spans[i].y)];

  // A band takes the two rows of Gauss's rule, or only its middle one if it is thin and the blockers are many.
  vec2 band = range.xx;
  bool paired = false;
  bool is_second = false;
  while ((is_second || band.y < range.y) && work < LUX_MOST_SWEEP_WORK) {
    if (!is_second) {
      float allowed = lux_band_height(light, aperture, tally, band.y, tallest);
      band = vec2(band.y, min(min(band.y + allowed, range.y), max(corner, band.y + thinnest)));
      paired = band.y - band.x > min(float(count) / 128.0, 0.25) * allowed;
    }
    LuxRow row = LuxRow(mix(band.x, band.y, !paired ? 0.5 : is_second ? 0.78867513 : 0.21132487), 0.0);
    corner = lux_sweep_row(tally, light, aperture, count, row, (band.y - band.x) * (paired ? 0.5 : 1.0), band.y, work);
    is_second = paired && !is_second;
  }
  return work < LUX_MOST_SWEEP_WORK;
}

#endif
