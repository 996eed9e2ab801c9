#pragma once

#include "curvet/formats/svg/cascade.hpp"
#include "curvet/formats/svg/resources.hpp"
#include "curvet/formats/svg/xml.hpp"
#include "curvet/scene/errors.hpp"

#include <set>
#include <unordered_map>

namespace curvet::svg {

/// One SVG file: its elements, their ids and their styles.
class Document {
public:
    /// An SVG that is shown as an image is `sealed`: as in browsers, it loads no other file. Throws InputError.
    Document(std::string_view text, Origin origin, Resources& resources, bool sealed = false);
    Document(const Document&) = delete;
    Document& operator=(const Document&) = delete;
    ~Document() = default;

    [[nodiscard]] const Element& root() const { return xml_.elements.front(); }
    [[nodiscard]] const Origin& origin() const { return origin_; }
    [[nodiscard]] Resources& resources() const { return *resources_; }
    [[nodiscard]] bool sealed() const { return sealed_; }
    [[nodiscard]] const std::vector<FontFace>& font_faces() const { return cascade_.font_faces(); }

    /// The first element with the id, or null.
    [[nodiscard]] const Element* find(std::string_view id) const;

    /// The style of one of its elements when that inherits from `parent`.
    [[nodiscard]] Style style_under(const Element& element, const Style& parent);

    /// The style of one of its elements in its own place in the file.
    [[nodiscard]] const Style& style_in_place(const Element& element);

    [[nodiscard]] Units units(double font_size) const { return {font_size, root_font_size_, canvas_}; }
    void set_canvas(Vec2 size) { canvas_ = size; }

    /// A view that lasts as long as the document.
    [[nodiscard]] std::string_view keep(std::string text) { return *texts_.insert(std::move(text)).first; }

    /// True only the first time for each message.
    [[nodiscard]] bool is_news(const std::string& message) { return reported_.insert(message).second; }

private:
    Origin origin_;
    Resources* resources_;
    bool sealed_;
    Xml xml_;
    std::unordered_map<std::string_view, const Element*> ids_;
    Cascade cascade_;
    std::vector<std::optional<std::vector<Declaration>>> declarations_;
    std::unordered_map<const Element*, Style> styles_;
    std::set<std::string> texts_;
    std::set<std::string> reported_;
    double root_font_size_ = Units{}.font_size;
    Vec2 canvas_{0.0};
};

[[nodiscard]] inline const Style& style_of(const Element& element) { return element.document->style_in_place(element); }

/// Nothing if the attribute is missing or not valid.
[[nodiscard]] std::optional<Length> length_attribute(const Element& element, std::string_view name);

/// The element at "#id" or "file.svg#id", or null.
[[nodiscard]] const Element* find_element(std::string_view url, const Element& from);

/// Throws InputError with the element's file and line.
[[noreturn]] void fail(const Element& element, std::string_view message);

/// Runs work that knows nothing of SVG, and puts the element's file and line before its InputError.
template <class Work> auto blame(const Element& element, const Work& work) {
    try {
        return work();
    } catch (const InputError& error) {
        fail(element, error.what());
    }
}

/// Reports, once in each file, a feature that cannot be drawn. Returns only if it may be left out.
void refuse(const Element& element, const std::string& feature);

/// Counts work that is done for the element; see Resources::spend().
inline void spend(const Element& element, std::size_t work) { element.document->resources().spend(work, element); }

} // namespace curvet::svg
