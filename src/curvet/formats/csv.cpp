#include "curvet/formats/csv.hpp"

#include "curvet/curves/catmull_rom.hpp"
#include "curvet/formats/csv_rows.hpp"
#include "curvet/formats/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace curvet {
namespace {

constexpr std::string_view axis_names = "xyz";
constexpr std::string_view name_separators = " _.-()[]/:";

bool is_number(const std::string& cell) { return parse_cell(cell).has_value(); }

/// How well a heading names an axis: 3 for the letter alone, 2 with a unit or another word, 1 for a synonym.
int axis_match(std::string_view heading, std::size_t axis) {
    constexpr std::array<std::array<std::string_view, 5>, 3> synonyms{
        {{"easting", "east", "posx"},
         {"northing", "north", "posy"},
         {"elevation", "height", "altitude", "ele", "posz"}}};
    const std::string lower = lower_case(trim(heading, " #"));
    const std::string_view letter = axis_names.substr(axis, 1);
    const std::string_view first_word = std::string_view{lower}.substr(0, lower.find_first_of(name_separators));
    const std::string_view last_word = std::string_view{lower}.substr(lower.find_last_of(name_separators) + 1);
    if (first_word == letter || last_word == letter) {
        return lower == letter ? 3 : 2;
    }
    return !first_word.empty() && std::ranges::count(synonyms.at(axis), first_word) > 0 ? 1 : 0;
}

/// The columns of x, y and perhaps z; none if the row is not a header.
std::vector<std::size_t> named_columns(const CsvRow& row, const Origin& origin) {
    std::vector<std::size_t> columns;
    std::optional<std::size_t> repeated;
    for (std::size_t axis = 0; axis < axis_names.size() && columns.size() == axis; ++axis) {
        const auto match = [&](const std::string& heading) { return axis_match(heading, axis); };
        const auto best = std::ranges::max_element(row.cells, {}, match);
        if (match(*best) > 0) {
            columns.push_back(static_cast<std::size_t>(best - row.cells.begin()));
            repeated = std::ranges::count(row.cells, match(*best), match) > 1 ? axis : repeated;
        }
    }
    if (columns.size() < 2 || columns[0] == columns[1]) {
        return {};
    }
    if (repeated) {
        origin.fail(row.line, fmt::format("more than one column could be {0}; name only one of them '{0}'",
                                          axis_names[*repeated]));
    }
    return columns;
}

/// Reads numbers, and refuses a file in which a comma or a point could be separating thousands.
class NumberReader {
public:
    NumberReader(const Origin& origin, char separator) : origin_(&origin), comma_is_decimal_(separator == ';') {}

    double read(const CsvRow& row, std::size_t column, char axis) {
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
    std::vector<std::size_t> columns;
    std::size_t width = 0;
    std::size_t first_line = 0; ///< Lines before this one are titles or the header.
};

/// `above` is the row of text before the first one with a number, if there is one.
Layout bare_layout(const CsvRow& first, const CsvRow& above, const Origin& origin) {
    const auto is_latitude = [](const std::string& cell) { return lower_case(cell).starts_with("lat"); };
    if (above.cells.size() == first.cells.size() && std::ranges::any_of(above.cells, is_latitude)) {
        origin.fail(above.line, "latitude and longitude are not supported; project them to x and y first");
    }
    if (above.cells.size() == first.cells.size() && !above.is_comment) {
        origin.fail(above.line, "the header has no columns named x and y");
    }
    if (first.cells.size() > 3) {
        origin.fail(first.line,
                    fmt::format("there are {} columns and no header that says which are x and y", first.cells.size()));
    }
    Layout layout{
        .columns = {0, 1, 2}, .width = std::max<std::size_t>(first.cells.size(), 2), .first_line = first.line};
    layout.columns.resize(layout.width);
    return layout;
}

/// A header may follow any titles, but no row of numbers. Without one, the data starts at the first number.
Layout find_layout(CsvRows rows, const Origin& origin) {
    CsvRow above;
    std::optional<CsvRow> first;
    for (CsvRow row; rows.next(row);) {
        if (std::vector<std::size_t> columns = named_columns(row, origin); !columns.empty()) {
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
        origin.fail(1, "there are no rows of x,y or x,y,z; curvet reads scene files (JSON), CSV and SVG");
    }
    return bare_layout(*first, above, origin);
}

/// A label such as "#12", or an error value in any language, looks like a comment. A row of numbers behind a '#' is
/// one.
bool could_be_data(const CsvRow& comment, const Layout& layout) {
    const auto is_filled = [&](std::size_t column) {
        return column == 0 || (column < comment.cells.size() && is_number(comment.cells[column]));
    };
    const bool starts_with_coordinate = std::ranges::count(layout.columns, 0U) > 0 && is_number(comment.cells.front());
    return !starts_with_coordinate && std::ranges::all_of(layout.columns, is_filled);
}

std::vector<Vec3> read_waypoints(std::string_view text, const Origin& origin) {
    const char separator = find_separator(text);
    CsvRows rows{text, separator};
    const Layout layout = find_layout(rows, origin);
    NumberReader numbers{origin, separator};
    std::vector<Vec3> points;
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
        Vec3& point = points.emplace_back(0.0);
        for (std::size_t axis = 0; axis < layout.columns.size(); ++axis) {
            point[static_cast<int>(axis)] = numbers.read(row, layout.columns[axis], axis_names[axis]);
        }
    }
    numbers.finish();
    if (points.size() < 2) {
        origin.fail(layout.first_line, "a path needs at least two rows of x,y or x,y,z");
    }
    return points;
}

/// A loop ends on its first point, or about one step short of it and heading there.
bool looks_closed(const std::vector<Vec3>& points) {
    if (points.size() >= 4 && points.front() == points.back()) {
        return true;
    }
    if (points.size() < 8) {
        return false;
    }
    const Vec3 last_step = points.back() - points[points.size() - 2];
    const Vec3 first_step = points[1] - points.front();
    const Vec3 gap = points.front() - points.back();
    const auto leads_on = [&](Vec3 step) { return glm::dot(step, gap) > 0.7 * glm::length(step) * glm::length(gap); };
    return glm::length(gap) <= 1.5 * std::max(glm::length(last_step), glm::length(first_step)) && leads_on(last_step) &&
           leads_on(first_step);
}

} // namespace

Document parse_csv(std::string_view text, const Origin& origin) {
    std::vector<Vec3> points = read_waypoints(text, origin);
    const bool closed = origin.options.closed.value_or(looks_closed(points));
    if (closed && points.front() == points.back()) {
        points.pop_back();
    }
    Road road = road_along(catmull_rom(points, {.closed = closed}));
    road.id = "0";
    return {.roads = {std::move(road)}};
}

} // namespace curvet
