#include "curvet/formats/svg/paint_servers.hpp"

#include "curvet/formats/svg/boxes.hpp"
#include "curvet/formats/svg/css_syntax.hpp"
#include "curvet/formats/svg/definition.hpp"
#include "curvet/formats/svg/document.hpp"

#include <algorithm>

namespace curvet::svg {
namespace {

Ramp ramp_of(const Definition& gradient) {
    Ramp ramp{.spread = parse_keyword<Spread>(gradient.value("spreadMethod"), spread_names).value_or(Spread::pad)};
    const Element& holder = gradient.with_children("stop");
    const Style& inherited = style_of(holder);
    for (const Element* stop : holder.children) {
        if (stop->name == "stop") {
            const Style style = stop->document->style_under(*stop, inherited);
            const double least = ramp.stops.empty() ? 0 : ramp.stops.back().offset;
            ramp.stops.push_back({std::clamp(parse_fraction(stop->value("offset")).value_or(0), least, 1.0),
                                  style.resolve(style.stop_color, style.stop_opacity)});
        }
    }
    return ramp;
}

LinearGradient linear_gradient(const Definition& gradient, Vec2 whole) {
    const auto length = [&](std::string_view name, double share) {
        return gradient.length(name).value_or(Length{.share = share});
    };
    return {resolved(length("x1", 0), length("y1", 0), whole), resolved(length("x2", 1), length("y2", 0), whole)};
}

RadialGradient radial_gradient(const Definition& gradient, Vec2 whole) {
    constexpr Length half{.share = 0.5};
    const auto radius = [&](std::string_view name, Length otherwise) {
        const Length given = gradient.length(name).value_or(otherwise);
        return std::max((given.negative() ? otherwise : given).of(normalised_diagonal(whole)), 0.0);
    };
    const Length x = gradient.length("cx").value_or(half);
    const Length y = gradient.length("cy").value_or(half);
    const Vec2 focus = resolved(gradient.length("fx").value_or(x), gradient.length("fy").value_or(y), whole);
    return {{focus, radius("fr", {})}, {resolved(x, y, whole), radius("r", half)}};
}

Affine transform_of(const Definition& server, std::string_view attribute, Vec2 viewport) {
    return style_of(server.with(attribute)).transform_in({Vec2{0.0}, viewport});
}

} // namespace

Brush Brush::mapped(const Affine& map) const {
    return paint && map != Affine{} ? Brush{color, share(Paint{paint->source, map * paint->transform})} : *this;
}

std::optional<Brush> PaintServers::brush(const Element& server, const Site& site) {
    if (server.name == "linearGradient" || server.name == "radialGradient") {
        return gradient(server, site);
    }
    if (server.name == "meshgradient" || server.name == "meshGradient" || server.name == "hatch") {
        refuse(server, "<" + server.name + ">");
    }
    return server.name == "pattern" ? pattern(server, site) : std::nullopt;
}

PaintServers::Gradient PaintServers::read_gradient(const Element& element, Vec2 viewport) {
    const Definition definition{element};
    Ramp ramp = ramp_of(definition);
    if (ramp.stops.size() < 2) {
        return ramp.stops.empty() ? Gradient{} : Gradient{Brush{ramp.stops.front().color}};
    }
    const bool relative = definition.is_relative("gradientUnits", true);
    const Vec2 whole = relative ? Vec2{1.0} : viewport;
    Paint paint{.source = {}, .transform = transform_of(definition, "gradientTransform", viewport)};
    if (element.name == "linearGradient") {
        paint.source.emplace<LinearGradient>(linear_gradient(definition, whole)).ramp = std::move(ramp);
    } else if (const RadialGradient radial = radial_gradient(definition, whole); radial.to.radius > 0) {
        paint.source.emplace<RadialGradient>(radial).ramp = std::move(ramp);
    } else {
        return {Brush{ramp.stops.back().color}, relative};
    }
    return {Brush{black, share(std::move(paint))}, relative};
}

std::optional<Brush> PaintServers::gradient(const Element& element, const Site& site) {
    const auto [entry, is_new] = gradients_.try_emplace({&element, site.viewport.x, site.viewport.y});
    if (is_new) {
        entry->second = read_gradient(element, site.viewport);
    }
    const auto& [brush, relative] = entry->second;
    if (relative && !has_area(site.object)) {
        return {};
    }
    if (!brush || !brush->paint) {
        return brush;
    }
    const Paint& paint = *brush->paint;
    const auto* linear = std::get_if<LinearGradient>(&paint.source);
    spend(element, (linear != nullptr ? linear->ramp : std::get<RadialGradient>(paint.source).ramp).stops.size());
    if (!relative) {
        return brush;
    }
    return Brush{black, shared(element, {paint.source, onto(site.object) * paint.transform})};
}

std::optional<Brush> PaintServers::pattern(const Element& element, const Site& site) {
    const Definition definition{element};
    const bool relative = definition.is_relative("patternUnits", true);
    const Vec2 origin = relative ? site.object.min : Vec2{0.0};
    const Box2 tile = definition.region(relative, site, {origin, origin});
    const Element& content = definition.with_children("");
    if (tile.empty() || content.children.empty()) {
        return {};
    }
    Affine view;
    if (const std::optional<Box2> view_box = view_box_of(definition.with("viewBox"))) {
        view = fit_view_box(*view_box, {Vec2{0.0}, tile.size()}, definition.with("preserveAspectRatio"));
    } else if (definition.is_relative("patternContentUnits", false)) {
        view = Affine::scale(site.object.size());
    }
    const Affine transform = transform_of(definition, "patternTransform", site.viewport) * Affine::translate(tile.min);
    if (!has_inverse(transform * view)) {
        return {};
    }
    const DrawnArt* drawn = art_of_(content, site.viewport, site.detail * stretch(transform * view));
    if (drawn == nullptr) {
        return {};
    }
    if (drawn->art->shapes.empty()) {
        return Brush{};
    }
    return Brush{black, shared(element, {Pattern{drawn->art, tile.size(), view}, transform})};
}

Shared<Paint> PaintServers::shared(const Element& element, Paint paint) {
    Shared<Paint>& latest = latest_[&element];
    if (!latest || *latest != paint) {
        latest = share(std::move(paint));
    }
    return latest;
}

} // namespace curvet::svg
