#pragma once

#include "curvet/formats/svg/xml.hpp"
#include "curvet/scene/image.hpp"
#include "curvet/scene/shared.hpp"
#include "curvet/text/font.hpp"

#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace curvet::svg {

struct Resource {
    std::string bytes;
    Origin origin;
};

/// What an <image> shows: pixels, another SVG, or neither if it was left out.
struct Picture {
    Shared<Image> image{};
    Document* document = nullptr;
};

/// All that one SVG may draw on: other files, and a bounded amount of work. It never uses the network.
///
/// Addresses are relative to the file of the element `from`, which is blamed for them. One that leads outside the
/// allowed folders throws InputError. So does one that cannot be read, unless unsupported things may be left out.
class Resources {
public:
    /// Reads the SVG that all else is for, which may be gzipped.
    Resources(std::string_view bytes, const Origin& origin);
    Resources(const Resources&) = delete;
    Resources& operator=(const Resources&) = delete;
    ~Resources();

    [[nodiscard]] Document& main() { return *documents_.front(); }

    /// The bytes of a data URL, or of a file relative to `folder`.
    [[nodiscard]] std::optional<Resource>
    fetch(std::string_view url, const std::optional<std::filesystem::path>& folder, const Element& from);

    /// An SVG whose elements are referred to. Each is read once.
    [[nodiscard]] Document* document(std::string_view url, const Element& from);

    /// Each is decoded once.
    [[nodiscard]] const Picture& picture(const Element& image);

    /// The font in a data URL, or in a file relative to `folder`.
    [[nodiscard]] std::optional<Font> font(std::string_view url, const std::optional<std::filesystem::path>& folder,
                                           const Element& from);

    /// Throws InputError once references have multiplied the work far beyond the size of the files.
    /// A unit is about one control point.
    void spend(std::size_t work, const Element& from) {
        if (work > work_left_) {
            give_up(from);
        }
        work_left_ -= work;
    }

private:
    static constexpr std::size_t free_work = 1 << 24;
    static constexpr std::size_t max_loaded_bytes = 1 << 30;

    [[noreturn]] static void give_up(const Element& from);
    [[nodiscard]] std::optional<std::filesystem::path>
    locate(std::string_view url, const std::optional<std::filesystem::path>& folder, const Element& from) const;
    [[nodiscard]] std::string identity(std::string_view url, const Element& from) const;
    void take_bytes(std::size_t count);
    Document& add_document(std::string_view bytes, const Origin& origin, bool sealed);

    std::vector<std::filesystem::path> roots_;
    std::optional<std::filesystem::path> default_folder_; ///< For an SVG that has none of its own.
    std::size_t work_left_ = free_work;
    std::size_t bytes_left_ = max_loaded_bytes; ///< For other files, and for what they and images unpack to.
    std::vector<std::unique_ptr<Document>> documents_;
    std::map<std::string, Document*> linked_;
    std::map<std::string, Picture> pictures_;
};

} // namespace curvet::svg
