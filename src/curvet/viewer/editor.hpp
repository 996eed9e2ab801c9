#pragma once

#include "curvet/viewer/draft.hpp"
#include "curvet/viewer/view.hpp"

namespace curvet::viewer {

/// What is selected, and what the mouse does to it. Edits throw InputError as the draft's do.
class Editor {
public:
    /// Both must outlive this.
    Editor(Draft& draft, const View& view) : draft_(&draft), view_(&view) {}

    [[nodiscard]] std::optional<std::size_t> curve() const { return curve_; }
    [[nodiscard]] std::optional<Handle> handle() const;
    /// The piece of the curve that was clicked last.
    [[nodiscard]] std::size_t piece() const;
    /// The grade that dragging keeps, if the handle belongs to a joint.
    [[nodiscard]] std::optional<Continuity> joint() const { return joint_; }

    void select(std::optional<std::size_t> curve, std::optional<Handle> handle = {});
    void select_piece(std::size_t index) { piece_ = index; }

    /// The selected curve's handle within reach of a pixel.
    [[nodiscard]] std::optional<Handle> handle_near(Vec2 pixel) const;

    /// Takes hold of a handle, of the selected curve or of one that passes there. False if there is none.
    bool grab(Vec2 pixel);
    /// With `break_joint`, a handle moves alone.
    void drag(Vec2 pixel, bool break_joint = false);

    /// Selects the curve that passes there, or none.
    void click(Vec2 pixel);
    /// Adds a point where a curve passes, if one does.
    void insert(Vec2 pixel);
    /// Adds a point after the selected curve's last, or before its first if that is selected.
    void extend_to(Vec2 pixel);

    void move_to(Vec3 position);
    void set_joint(Continuity grade);
    void delete_point();
    void undo() { reselect(draft_->undo()); }
    void redo() { reselect(draft_->redo()); }

    /// How near a click must be, in pixels.
    static constexpr double normal_reach = 9;
    double reach = normal_reach;

private:
    struct Hit {
        std::size_t curve = 0;
        PathParameter place;
    };

    [[nodiscard]] std::optional<Handle> handle_near(std::size_t curve, Vec2 pixel) const;
    [[nodiscard]] std::optional<Hit> curve_near(Vec2 pixel) const;
    /// The point of a curve's own space under a pixel, with no more digits than the zoom can tell apart.
    [[nodiscard]] std::optional<Vec3> point_under(const Curve& curve, Vec2 pixel, double height) const;
    void reselect(std::optional<std::size_t> curve);

    Draft* draft_;
    const View* view_;
    std::optional<std::size_t> curve_;
    std::optional<Handle> handle_;
    std::optional<Continuity> joint_;
    std::size_t piece_ = 0;
    Vec2 grip_{0.0}; ///< From the cursor to the handle that it holds.
};

} // namespace curvet::viewer
