#pragma once

#include "curvet/formats/svg/site.hpp"

#include <map>
#include <optional>
#include <tuple>

namespace curvet::svg {

/// A colour, or a paint that the colour's alpha fades.
struct Brush {
    Color color = transparent;
    Shared<Paint> paint{};

    [[nodiscard]] bool shows() const { return color.a > 0; }

    /// For a shape in other coordinates, into which `map` leads.
    [[nodiscard]] Brush mapped(const Affine& map) const;
};

/// Turns gradients and patterns into paints, and shares those that are the same.
class PaintServers {
public:
    explicit PaintServers(ArtSource art_of) : art_of_(std::move(art_of)) {}

    /// In the site's user space. Nothing if the element cannot serve it, so that the fallback applies.
    [[nodiscard]] std::optional<Brush> brush(const Element& server, const Site& site);

private:
    /// A gradient as it is before a bounding box is applied.
    struct Gradient {
        std::optional<Brush> brush{};
        bool relative = false;
    };

    [[nodiscard]] static Gradient read_gradient(const Element& element, Vec2 viewport);
    [[nodiscard]] std::optional<Brush> gradient(const Element& element, const Site& site);
    [[nodiscard]] std::optional<Brush> pattern(const Element& element, const Site& site);
    [[nodiscard]] Shared<Paint> shared(const Element& element, Paint paint);

    ArtSource art_of_;
    std::map<std::tuple<const Element*, double, double>, Gradient> gradients_;
    std::map<const Element*, Shared<Paint>> latest_;
};

} // namespace curvet::svg
