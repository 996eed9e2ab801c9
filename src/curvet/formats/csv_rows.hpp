#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace curvet {

struct CsvRow {
    std::size_t line = 0;
    std::vector<std::string> cells; ///< Trimmed, unquoted, and without empty ones at the end.
    bool is_comment = false;        ///< It began with '#', which is not in the cells.
};

/// Splits delimited text into rows, leaving out empty ones. A space as the separator means any run of blanks.
class CsvRows {
public:
    CsvRows(std::string_view text, char separator) : rest_(text), separator_(separator) {}

    /// False at the end of the text.
    bool next(CsvRow& row);

private:
    void skip_blanks();
    [[nodiscard]] std::string take_cell(bool may_be_quoted);

    std::string_view rest_;
    char separator_;
    std::size_t line_ = 1;
};

/// A number with a decimal point or a decimal comma.
[[nodiscard]] std::optional<double> parse_cell(std::string_view cell);

/// The one of semicolon, tab, comma, bar and blanks that finds the most rows of numbers at the start of the text.
[[nodiscard]] char find_separator(std::string_view text);

} // namespace curvet
