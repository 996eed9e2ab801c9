#pragma once

#include "curvet/road/findings.hpp"
#include "curvet/viewer/draft.hpp"
#include "curvet/viewer/sketch.hpp"

namespace curvet::viewer {

/// A place on a draft's roads, which a drive or a visit to a finding moves.
class Tour {
public:
    /// Both must outlive this.
    Tour(const Draft& draft, View& view) : draft_(&draft), view_(&view) {}

    [[nodiscard]] const std::vector<RoadFinding>& findings();
    /// Moves the place to a finding, and the view to the place.
    void visit(const RoadFinding& finding);

    /// Keeps the place on the roads, moves it on if driving, and seats the view there or lets go of it.
    void advance(double seconds);
    void draw(Sketch& sketch);

    /// The station, radius and grade. There must be a road.
    [[nodiscard]] std::string readings() const;

    std::size_t road = 0;
    double station = 0;
    double speed = 80; ///< In km/h.
    bool driving = false;

private:
    const Draft* draft_;
    View* view_;
    std::vector<RoadFinding> findings_;
    std::size_t revision_ = 0; ///< Of the draft, when the findings were made.
};

} // namespace curvet::viewer
