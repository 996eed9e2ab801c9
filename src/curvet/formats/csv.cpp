#include "curvet/formats/csv.hpp"

#include "curvet/formats/csv_columns.hpp"
#include "curvet/formats/text.hpp"
#include "curvet/formats/traces.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace curvet {
namespace {

bool is_number(const std::string& cell) { return parse_cell(cell).has_value(); }

/// Reads numbers, and refuses a file in which a comma or a point could be separating thousands.
class NumberReader {
public:
    NumberReader(const Origin& origin, char separator) : origin_(&origin), comma_is_decimal_(separator == ';') {}

    double read(const CsvRow& row, std::size_t column, std::string_view axis) {
        if (column >= row.cells.size() || row.cells[column].empty()) {
            origin_->fail(row.line, fmt::format("{} is missing (column {})", axis, column + 1));
        }
        const std::string& cell = row.cells[column];
        const std::optional<double> value = parse_cell(cell);
        if (!value || std::abs(*value) > max_magnitude / 10) {
            origin_->fail(row.line, fmt::format("{} is {}, which is {}", axis, quote(cell),
                                                value ? "too large" : "not a number"));
        }
        if (const std::size_t comma = cell.find(','); comma != std::string::npos) {
            comma_is_decimal_ |= cell.size() - comma != 4 || std::abs(*value) < 1 || std::abs(*value) >= 1000;
            first_comma_ = first_comma_ ? first_comma_ : Example{row.line, cell};
        }
        has_point_ |= cell.find('.') != std::string::npos;
        return *value;
    }

    void finish() const {
        if (first_comma_ && (has_point_ || !comma_is_decimal_)) {
            origin_->fail(
                first_comma_->line,
                fmt::format("{} is ambiguous: write numbers with one kind of decimal mark and no thousands separator",
                            quote(first_comma_->cell)));
        }
    }

private:
    struct Example {
        std::size_t line;
        std::string cell;
    };

    const Origin* origin_;
    bool comma_is_decimal_;
    bool has_point_ = false;
    std::optional<Example> first_comma_;
};

/// Where the coordinates are.
struct Layout {
    CsvColumns columns;
    std::size_t width = 0;
    std::size_t first_line = 0; ///< Lines before this one are titles or the header.
};

/// `above` is the row of text before the first one with a number, if there is one.
Layout bare_layout(const CsvRow& first, const CsvRow& above, const Origin& origin) {
    if (above.cells.size() == first.cells.size() && !above.is_comment) {
        origin.fail(above.line, "the header has no columns named x and y, or latitude and longitude");
    }
    if (first.cells.size() > 3) {
        origin.fail(first.line,
                    fmt::format("there are {} columns and no header that says which are x and y", first.cells.size()));
    }
    Layout layout{.columns = {.axes = {0, 1, 2}},
                  .width = std::max<std::size_t>(first.cells.size(), 2),
                  .first_line = first.line};
    layout.columns.axes.resize(layout.width);
    return layout;
}

/// A header may follow any titles, but no row of numbers. Without one, the data starts at the first number.
Layout find_layout(CsvRows rows, const Origin& origin) {
    CsvRow above;
    std::optional<CsvRow> first;
    for (CsvRow row; rows.next(row);) {
        if (CsvColumns columns = named_columns(row, origin); !columns.axes.empty()) {
            return {std::move(columns), row.cells.size(), row.line + 1};
        }
        if (!first) {
            (row.is_comment || std::ranges::none_of(row.cells, is_number) ? above : first.emplace()) = row;
        }
        if (!row.is_comment && row.cells.size() > 1 && std::ranges::all_of(row.cells, is_number)) {
            break;
        }
    }
    if (!first) {
        origin.fail(
            1,
            "there are no rows of x,y or x,y,z; curvet reads scene files (JSON), CSV, SVG, GeoJSON, GPX and OpenDRIVE");
    }
    return bare_layout(*first, above, origin);
}

/// A label such as "#12", or an error value in any language, looks like a comment. A row of numbers behind a '#' is
/// one.
bool could_be_data(const CsvRow& comment, const Layout& layout) {
    const auto is_filled = [&](std::size_t column) {
        return column == 0 || (column < comment.cells.size() && is_number(comment.cells[column]));
    };
    const bool starts_with_coordinate =
        std::ranges::count(layout.columns.axes, 0U) > 0 && is_number(comment.cells.front());
    return !starts_with_coordinate && std::ranges::all_of(layout.columns.axes, is_filled);
}

Vec3 read_position(const CsvRow& row, const CsvColumns& columns, NumberReader& numbers, const Origin& origin,
                   std::optional<GeoPoint>& geo_origin) {
    Vec3 point{0.0};
    for (std::size_t axis = 0; axis < columns.axes.size(); ++axis) {
        // A receiver may not know its height.
        const std::size_t column = columns.axes[axis];
        const bool unknown =
            columns.geographic && axis == 2 && (column >= row.cells.size() || row.cells[column].empty());
        point[static_cast<int>(axis)] = unknown ? std::nan("") : numbers.read(row, column, columns.axis_name(axis));
    }
    try {
        return columns.geographic ? Vec3{project(geo_point(point.y, point.x), geo_origin), point.z} : point;
    } catch (const std::invalid_argument& error) {
        origin.fail(row.line, error.what());
    }
}

void read_widths(const CsvRow& row, const CsvColumns& columns, NumberReader& numbers, const Origin& origin,
                 RoadWidths& widths) {
    for (const auto& [column, side] : {std::pair{columns.left, &widths.left}, {columns.right, &widths.right}}) {
        if (column) {
            side->push_back(numbers.read(row, *column, "the width") * (columns.left == columns.right ? 0.5 : 1));
            if (side->back() < 0) {
                origin.fail(row.line, fmt::format("the width is {}, which is below 0", quote(row.cells[*column])));
            }
        }
    }
    if (columns.bank) {
        widths.bank.push_back(columns.bank_in_radians(numbers.read(row, *columns.bank, "the bank")));
    }
}

Waypoints read_waypoints(CsvRows rows, const Layout& layout, NumberReader numbers, const Origin& origin,
                         std::optional<GeoPoint>& geo_origin) {
    Waypoints waypoints;
    for (CsvRow row; rows.next(row);) {
        if (row.line < layout.first_line || (row.is_comment && !could_be_data(row, layout))) {
            continue;
        }
        if (row.is_comment) {
            origin.fail(row.line, "this row starts with '#' and could be a comment or data; remove the row or the '#'");
        }
        if (row.cells.size() > layout.width) {
            origin.fail(row.line, fmt::format("there are {} cells, but {} columns", row.cells.size(), layout.width));
        }
        waypoints.points.push_back(read_position(row, layout.columns, numbers, origin, geo_origin));
        read_widths(row, layout.columns, numbers, origin, waypoints.widths);
    }
    numbers.finish();
    return waypoints;
}

} // namespace

Document parse_csv(std::string_view text, const Origin& origin, std::optional<GeoPoint> geo_origin) {
    const char separator = find_separator(text);
    const CsvRows rows{text, separator};
    const Layout layout = find_layout(rows, origin);
    Document document{.geo_origin = layout.columns.geographic ? geo_origin : std::nullopt};
    Waypoints waypoints = read_waypoints(rows, layout, {origin, separator}, origin, document.geo_origin);
    if (layout.columns.geographic) {
        clean_trace(waypoints);
    }
    if (waypoints.points.size() < 2) {
        origin.fail(layout.first_line, "a path needs at least two rows of x,y or x,y,z");
    }
    const bool closed = origin.options.closed.value_or(looks_closed(waypoints.points));
    document.roads.push_back(road_through(std::move(waypoints), closed));
    return document;
}

} // namespace curvet
