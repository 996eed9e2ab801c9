#include "curvet/formats/csv_rows.hpp"

#include "curvet/formats/text.hpp"

#include <algorithm>
#include <array>

namespace curvet {

namespace {

bool starts_with_spreadsheet_error(std::string_view text) {
    constexpr std::array errors{"#N/A",  "#DIV/0!", "#VALUE!", "#REF!",  "#NAME?",
                                "#NUM!", "#NULL!",  "#SPILL!", "#ERROR!"};
    return std::ranges::any_of(errors, [&](const char* error) { return text.starts_with(error); });
}

} // namespace

bool CsvRows::next(CsvRow& row) {
    row.cells.clear();
    while (row.cells.empty() && !rest_.empty()) {
        row.line = line_;
        skip_blanks();
        row.is_comment = rest_.starts_with('#') && !starts_with_spreadsheet_error(rest_);
        rest_.remove_prefix(row.is_comment ? 1 : 0);
        for (bool more = true; more;) {
            row.cells.push_back(take_cell(!row.is_comment));
            more = !rest_.empty() && rest_.front() != '\n' && rest_.front() != '\r';
            rest_.remove_prefix(std::min<std::size_t>(rest_.starts_with("\r\n") ? 2 : 1, rest_.size()));
        }
        ++line_;
        while (!row.cells.empty() && row.cells.back().empty()) {
            row.cells.pop_back();
        }
    }
    return !row.cells.empty();
}

void CsvRows::skip_blanks() {
    rest_.remove_prefix(std::min(rest_.find_first_not_of(separator_ == '\t' ? " " : " \t"), rest_.size()));
}

std::string CsvRows::take_cell(bool may_be_quoted) {
    skip_blanks();
    std::string cell;
    // A quote that is never closed is ordinary text, so that it cannot swallow the rows after it.
    while (may_be_quoted && rest_.starts_with('"') && rest_.find('"', 1) != std::string_view::npos) {
        rest_.remove_prefix(1);
        const std::string_view inside = take_until(rest_, '"');
        line_ += static_cast<std::size_t>(std::ranges::count(inside, '\n'));
        cell += inside;
    }
    const std::array stops{'\n', '\r', separator_, separator_ == ' ' ? '\t' : separator_};
    const std::string_view plain = rest_.substr(0, rest_.find_first_of(stops.data(), 0, stops.size()));
    rest_.remove_prefix(plain.size());
    return std::string{trim(cell += plain)};
}

std::optional<double> parse_cell(std::string_view cell) {
    std::string with_point{cell};
    std::ranges::replace(with_point, ',', '.');
    return parse_number(with_point);
}

char find_separator(std::string_view text) {
    const auto numeric_rows = [&](char separator) {
        CsvRows rows{text.substr(0, 1 << 16), separator};
        CsvRow row;
        int count = 0;
        while (rows.next(row)) {
            const auto numbers =
                std::ranges::count_if(row.cells, [](const std::string& cell) { return parse_cell(cell).has_value(); });
            count += !row.is_comment && numbers >= 2 ? 1 : 0;
        }
        return count;
    };
    const char best = std::ranges::max({';', '\t', ',', '|', ' '}, {}, numeric_rows);
    return numeric_rows(best) > 0 ? best : ',';
}

} // namespace curvet
