#pragma once

#include "curvet/picture/road_map.hpp"
#include "curvet/viewer/draft.hpp"
#include "curvet/viewer/view.hpp"

namespace curvet::viewer {

/// What is drawn of a draft: its own scene or, for roads and in 3D, a map of it.
class Stage {
public:
    /// Throws InputError for artwork that has no place in 3D.
    void follow(const Draft& draft, const View& view, bool driving);

    /// This stays the same object while the view moves. There is none before follow().
    [[nodiscard]] const std::shared_ptr<const Scene>& ground() const { return ground_; }
    /// What lies over it in this very view, if anything does.
    [[nodiscard]] const std::shared_ptr<const Scene>& lines() const { return lines_; }
    [[nodiscard]] Scene whole() const;

private:
    std::optional<RoadMap> map_;
    std::size_t revision_ = 0; ///< Of the draft, when the map was made.
    std::optional<MapView> kind_;
    Viewport viewport_;
    std::shared_ptr<const Scene> ground_;
    std::shared_ptr<const Scene> lines_;
};

} // namespace curvet::viewer
