#pragma once

#include "curvet/formats/document.hpp"
#include "curvet/scene/projection.hpp"
#include "curvet/viewer/spline.hpp"

#include <functional>
#include <memory>

namespace curvet::viewer {

/// A curve that can be edited: where it is written, and what it has become.
struct Curve {
    Json::json_pointer entry;  ///< The path with the stroke.
    Json::json_pointer spline; ///< That too, or one of its subpaths.
    Path3 path;
    Affine transform{};
    std::optional<std::size_t> shape{}; ///< A road has none.
    std::size_t subpath = 0;
    std::size_t road = 0; ///< If it has no shape.

    /// The transform acts on x and y alone.
    [[nodiscard]] Vec3 to_scene(Vec3 point) const { return {transform(Vec2{point}), point.z}; }
    [[nodiscard]] Vec3 from_scene(Vec3 point) const { return {transform.inverse()(Vec2{point}), point.z}; }
    [[nodiscard]] Path3 placed() const { return curvet::placed(path, transform); }
};

/// A scene, with the scene file that describes it and the edits made to that. Any other format is converted first.
class Draft {
public:
    /// Throws InputError, as parse_scene() does.
    Draft(std::string text, Origin origin);

    /// It is another object after any change that take_changed_shapes() does not report.
    [[nodiscard]] const std::shared_ptr<Scene>& scene() const { return scene_; }
    [[nodiscard]] std::vector<std::size_t> take_changed_shapes() { return std::exchange(changed_shapes_, {}); }
    [[nodiscard]] const std::vector<Road>& roads() const { return roads_; }
    /// Whether it is roads that have no canvas of their own.
    [[nodiscard]] bool is_map() const { return is_map_; }
    /// The scene and the roads apart, as a file gives them.
    [[nodiscard]] Document document() const;
    /// Differs for every state of every draft.
    [[nodiscard]] std::size_t revision() const { return revision_; }

    /// The first call finds them, which takes about as long as reading the file did. Edits keep their order.
    [[nodiscard]] const std::vector<Curve>& curves();
    [[nodiscard]] const Json& entry(std::size_t curve) { return json()[curves()[curve].entry]; }
    [[nodiscard]] const Json& spline(std::size_t curve) { return json()[curves()[curve].spline]; }

    /// Each throws InputError, and changes nothing, if the result is not a valid scene. Edits of one curve are undone
    /// as one until end_step().
    using Change = std::function<void(Json&)>;
    void edit_entry(std::size_t curve, const Change& change);
    void edit_spline(std::size_t curve, const Change& change);
    void end_step();

    [[nodiscard]] bool can_undo() const { return !done_.empty(); }
    [[nodiscard]] bool can_redo() const { return !undone_.empty(); }
    /// Both give the curve that they changed, if there was a step to take.
    std::optional<std::size_t> undo() { return take_step(done_, undone_); }
    std::optional<std::size_t> redo() { return take_step(undone_, done_); }

    [[nodiscard]] bool is_scene_file();
    [[nodiscard]] bool modified() const { return saved_steps_ != done_.size(); }

    /// The scene file as it is now. If it was read as one, only what was edited differs.
    [[nodiscard]] std::string text();
    /// Gives what it wrote. Throws InputError.
    std::string save(const std::filesystem::path& file);

private:
    /// An entry as it is on the other side of a step.
    struct Step {
        std::size_t curve = 0;
        Json entry;
    };

    void show(Document document);
    [[nodiscard]] Json& json();
    /// Brings the scene up to date with the curve's entry, which was `before`.
    void follow(std::size_t curve, const Json& before);
    std::optional<std::size_t> take_step(std::vector<Step>& from, std::vector<Step>& to);

    std::string text_;
    Origin origin_;
    std::shared_ptr<Scene> scene_;
    std::vector<Road> roads_;
    std::vector<Ribbon> own_ribbons_;
    std::size_t own_shapes_ = 0;
    bool is_map_ = false;
    std::size_t revision_;
    std::vector<std::size_t> changed_shapes_;
    Json json_; ///< Null until it is needed.
    bool converted_ = false;
    std::vector<Curve> curves_;
    bool has_curves_ = false;
    std::vector<Step> done_;
    std::vector<Step> undone_;
    bool step_is_open_ = false;
    std::optional<std::size_t> saved_steps_ = 0; ///< Nothing, if no undo or redo leads back to the saved state.
};

} // namespace curvet::viewer
