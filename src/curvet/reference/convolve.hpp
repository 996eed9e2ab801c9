#pragma once

#include "curvet/reference/layer.hpp"

namespace curvet::reference {

/// The source moved by `shift` pixels, which must fit an int, within `area`.
[[nodiscard]] Layer shifted(const Layer& source, Vec2 shift, const Area& area);

/// The source under the Gaussian that `spread` makes of one with unit deviation, within `area`.
[[nodiscard]] Layer blurred(const Layer& source, const glm::dmat2& spread, const Area& area);

/// `area` of the source, each of whose pixels has grown to `factor`.
[[nodiscard]] Layer enlarged(const Layer& source, Vec2 factor, const Area& area);

/// The pixels of such a source that enlarging reads.
[[nodiscard]] Area before_enlarging(const Area& area, Vec2 factor);

} // namespace curvet::reference
