#include "curvet/formats/svg/writer_dashes.hpp"

#include "curvet/curves/arc_length.hpp"

#include <cmath>
#include <numeric>

namespace curvet::svg_writer {
namespace {

/// Leaves out the segments that do not move, and the slivers that rounding would carry round a corner.
Dash dash_between(const Path2& path, PathParameter from, PathParameter to) {
    Dash dash;
    for (std::size_t i = from.segment; i <= to.segment; ++i) {
        const Span span{i, i == from.segment ? from.t : 0, i == to.segment ? to.t : 1};
        if (span.to - span.from > 1e-9 && !path.segment(i).is_point()) {
            dash.spans.push_back(span);
        }
    }
    if (dash.spans.empty()) {
        dash.spans.push_back({from.segment, from.t, from.t});
    }
    return dash;
}

} // namespace

std::vector<Dash> dashes_of(const Path2& path, const Stroke& stroke) {
    const std::vector<double> pattern = stroke.dash_pattern();
    std::vector<Dash> dashes;
    bool wraps = path.closed();
    if (pattern.empty()) {
        dashes.push_back(dash_between(path, {0, 0}, {path.segment_count() - 1, 1}));
    } else {
        const ArcLengthTable<Vec2> table{path};
        const double period = std::accumulate(pattern.begin(), pattern.end(), 0.0);
        const double slack = 1e-10 * table.length();
        check_dash_count(table.length() / period * static_cast<double>(pattern.size()) / 2);
        double from = -std::fmod(stroke.dash_offset, period) - (stroke.dash_offset < 0 ? period : 0);
        double last_end = 0;
        for (std::size_t i = 0; from < table.length() - slack || from <= slack; i = (i + 2) % pattern.size()) {
            const double to = from + pattern[i];
            if (to > slack || std::abs(from) <= slack) {
                wraps = wraps && (!dashes.empty() || (from <= slack && to > slack));
                dashes.push_back(dash_between(path, table.parameter_at(from), table.parameter_at(to)));
                last_end = to;
            }
            from = to + pattern[i + 1];
        }
        wraps = wraps && last_end >= table.length() - slack;
    }
    if (wraps && !dashes.empty()) {
        dashes.front().joined_at_start = dashes.back().joined_at_end = true;
    }
    return dashes;
}

} // namespace curvet::svg_writer
