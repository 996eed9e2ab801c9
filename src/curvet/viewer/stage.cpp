#include "curvet/viewer/stage.hpp"

namespace curvet::viewer {

void Stage::follow(const Draft& draft, const View& view, bool driving) {
    if (!view.is_3d() && !draft.is_map()) {
        ground_ = draft.scene();
        lines_.reset();
        kind_.reset();
        return;
    }
    if (!map_ || revision_ != draft.revision()) {
        kind_.reset();
        map_.emplace(std::vector<MapLayer>{{"", draft.document()}});
        revision_ = draft.revision();
    }
    const MapView in_space = driving ? MapView::driver : MapView::perspective;
    const MapView kind = view.is_3d() ? in_space : MapView::plan;
    if (kind != kind_) {
        lines_.reset();
        ground_ =
            std::make_shared<Scene>(Scene{.background = RoadMap::background(kind), .ribbons = map_->ribbons(kind)});
        kind_ = kind;
    }
    // The scale bar must not lie under the panel.
    const Viewport window = view.viewport();
    const Viewport viewport{view.area().size(), Affine::translate(-view.area().min) * window.transform, window.camera};
    if (!lines_ || viewport != viewport_) {
        Artwork art = map_->overlay(kind, viewport);
        lines_ = std::make_shared<Scene>(Scene{.shapes = std::move(art.shapes), .groups = std::move(art.groups)});
        viewport_ = viewport;
    }
}

Scene Stage::whole() const {
    Scene scene = *ground_;
    if (lines_) {
        scene.shapes = lines_->shapes;
        scene.groups = lines_->groups;
    }
    return scene;
}

} // namespace curvet::viewer
