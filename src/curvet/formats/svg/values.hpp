#pragma once

#include "curvet/scene/affine.hpp"

#include <string_view>
#include <vector>

namespace curvet::svg {

// The syntax of attribute values. Everything here throws InputError.

/// Reads numbers and letters that are separated by blanks and commas, or by nothing where that is clear.
class Scanner {
public:
    explicit Scanner(std::string_view text) : rest_(text) { skip_separators(); }

    [[nodiscard]] bool at_end() const { return rest_.empty(); }
    [[nodiscard]] bool at_number() const;
    [[nodiscard]] double number();
    [[nodiscard]] Vec2 point();
    [[nodiscard]] bool flag();

    /// One of `allowed`. `wanted` describes them.
    char letter(std::string_view allowed, std::string_view wanted);

private:
    void skip_separators();
    [[noreturn]] void fail(std::string_view wanted) const;

    std::string_view rest_;
};

/// What relative lengths are measured against.
struct LengthBasis {
    double whole = 0; ///< 100%.
    double font_size = 16;
};

[[nodiscard]] double parse_length(std::string_view text, LengthBasis basis);
[[nodiscard]] std::vector<double> parse_lengths(std::string_view text, LengthBasis basis);
[[nodiscard]] Affine parse_transform(std::string_view text);

/// Maps a viewBox onto a viewport of this size, as preserveAspectRatio says.
[[nodiscard]] Affine fit_view_box(Vec2 corner, Vec2 extent, Vec2 size, std::string_view preserve_aspect_ratio);

} // namespace curvet::svg
