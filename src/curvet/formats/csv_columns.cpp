#include "curvet/formats/csv_columns.hpp"

#include "curvet/formats/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

namespace curvet {
namespace {

constexpr std::string_view axis_names = "xyz";
constexpr std::string_view name_separators = " _.-()[]/:";

using Words = std::initializer_list<std::string_view>;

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
std::vector<std::size_t> axis_columns(const CsvRow& row, const Origin& origin) {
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

/// In lower case. A capital after a small letter starts a word.
std::vector<std::string> words_of(std::string_view heading) {
    std::string spaced;
    for (const char letter : trim(heading, " #")) {
        const bool starts_word = letter >= 'A' && letter <= 'Z' && !spaced.empty() && spaced.back() >= 'a';
        spaced += starts_word ? " " : "";
        spaced += name_separators.find(letter) == std::string_view::npos ? letter : ' ';
    }
    std::vector<std::string> words;
    for (std::string_view rest = spaced; !rest.empty();) {
        if (const std::string_view word = take_until(rest, ' '); !word.empty()) {
            words.push_back(lower_case(word));
        }
    }
    return words;
}

bool has_any(const std::vector<std::string>& words, Words wanted) {
    return std::ranges::find_first_of(words, wanted) != words.end();
}

/// The first column whose heading has a word from each group, and otherwise only words that say nothing. So `lat_acc`
/// is no latitude, and `tyre_width` no width.
std::optional<std::size_t> find_column(const CsvRow& row, std::initializer_list<Words> groups) {
    const Words fillers{"m",       "metres", "meters", "deg",     "degrees",  "°",     "rad",
                        "radians", "%",      "pct",    "percent", "gps",      "wgs84", "dd",
                        "angle",   "tr",     "road",   "pos",     "position", "track", "total"};
    for (std::size_t column = 0; column < row.cells.size(); ++column) {
        const std::vector<std::string> words = words_of(row.cells[column]);
        const auto is_expected = [&](const std::string& word) {
            return has_any({word}, fillers) ||
                   std::ranges::any_of(groups, [&](Words group) { return has_any({word}, group); });
        };
        if (std::ranges::all_of(groups, [&](Words group) { return has_any(words, group); }) &&
            std::ranges::all_of(words, is_expected)) {
            return column;
        }
    }
    return std::nullopt;
}

std::vector<std::size_t> geographic_columns(const CsvRow& row) {
    const auto longitude = find_column(row, {{"longitude", "lon", "lng", "long"}});
    const auto latitude = find_column(row, {{"latitude", "lat"}});
    if (!longitude || !latitude) {
        return {};
    }
    std::vector columns{*longitude, *latitude};
    if (const auto height = find_column(row, {{"z", "elevation", "ele", "elev", "height", "altitude", "alt"}})) {
        columns.push_back(*height);
    }
    return columns;
}

void find_widths(const CsvRow& row, CsvColumns& columns) {
    const Words width{"width", "w"};
    columns.left = find_column(row, {width, {"left", "l"}});
    columns.right = find_column(row, {width, {"right", "r"}});
    if (!columns.left && !columns.right) {
        columns.left = find_column(row, {{"left"}});
        columns.right = find_column(row, {{"right"}});
    }
    if (!columns.left || !columns.right) {
        const std::optional<std::size_t> whole = find_column(row, {{"width"}});
        columns.left = whole;
        columns.right = whole;
    }
}

} // namespace

std::string_view CsvColumns::axis_name(std::size_t axis) const {
    return geographic ? std::array{"the longitude", "the latitude", "the height"}.at(axis) : axis_names.substr(axis, 1);
}

double CsvColumns::bank_in_radians(double value) const {
    if (bank_unit == BankUnit::percent) {
        return std::atan(value / 100);
    }
    return bank_unit == BankUnit::radians ? value : value * std::numbers::pi / 180;
}

CsvColumns named_columns(const CsvRow& row, const Origin& origin) {
    CsvColumns columns{.axes = axis_columns(row, origin)};
    if (columns.axes.empty()) {
        columns.axes = geographic_columns(row);
        columns.geographic = true;
    }
    find_widths(row, columns);
    columns.bank = find_column(row, {{"bank", "banking", "superelevation"}});
    if (columns.bank) {
        const std::vector<std::string> words = words_of(row.cells[*columns.bank]);
        if (has_any(words, {"rad", "radians"})) {
            columns.bank_unit = CsvColumns::BankUnit::radians;
        } else if (has_any(words, {"%", "pct", "percent"})) {
            columns.bank_unit = CsvColumns::BankUnit::percent;
        }
    }
    return columns;
}

} // namespace curvet
