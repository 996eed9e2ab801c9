#pragma once

#include "curvet/viewer/overlays.hpp"

namespace curvet::viewer {

struct Page {
    std::string_view title;
    std::string_view file; ///< Its name in the assets.
    std::string_view note;
    Overlays overlays{};
    bool selects_curve = true;
    bool tilted = false;

    [[nodiscard]] std::string_view text() const;
};

[[nodiscard]] std::span<const Page> gallery();

} // namespace curvet::viewer
