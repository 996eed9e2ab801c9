#pragma once

#include "curvet/formats/csv_rows.hpp"
#include "curvet/formats/read_options.hpp"

#include <cstdint>

namespace curvet {

/// Which columns hold what.
struct CsvColumns {
    enum class BankUnit : std::uint8_t { degrees, radians, percent };

    std::vector<std::size_t> axes{}; ///< x, y and perhaps z.
    bool geographic = false;         ///< x is the longitude and y the latitude.
    /// Widths from the line. If they are one column, it is the whole width.
    std::optional<std::size_t> left{};
    std::optional<std::size_t> right{};
    std::optional<std::size_t> bank{};
    BankUnit bank_unit = BankUnit::degrees;

    [[nodiscard]] std::string_view axis_name(std::size_t axis) const;
    [[nodiscard]] double bank_in_radians(double value) const;
};

/// There are no axes if the row is not a header. Throws InputError if it leaves one of them in doubt.
[[nodiscard]] CsvColumns named_columns(const CsvRow& row, const Origin& origin);

} // namespace curvet
