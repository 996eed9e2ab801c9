#pragma once

#include "curvet/scene/image.hpp"

#include <cstddef>
#include <vector>

namespace curvet {

/// The accuracy that the renderer is held to, as shares of full contrast.
inline constexpr double max_flat_error = 0.1;
inline constexpr double max_error = 0.55;
inline constexpr double max_mean_edge_error = 0.03;

/// How a picture differs from the truth, by the worst premultiplied channel of each pixel.
struct PictureErrors {
    std::size_t wrong_pixels = 0; ///< Above max_flat_error where the true 3x3 neighbourhood is flat, or max_error.
    glm::ivec2 worst_pixel{0};    ///< Of the wrong ones, if there are any.
    double worst = 0;
    std::vector<double> worst_by_column; ///< In up to 128 groups of columns.
    std::size_t edge_pixels = 0;         ///< Those that are partly covered in the truth.
    double mean_edge_error = 0;

    [[nodiscard]] bool acceptable() const { return wrong_pixels == 0 && mean_edge_error <= max_mean_edge_error; }
};

[[nodiscard]] double pixel_error(Rgba8 pixel, Rgba8 truth);

/// The pictures must have the same size.
[[nodiscard]] PictureErrors compare(const Image& picture, const Image& truth);

} // namespace curvet
