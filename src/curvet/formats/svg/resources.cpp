#include "curvet/formats/svg/resources.hpp"

#include "curvet/formats/data_url.hpp"
#include "curvet/formats/files.hpp"
#include "curvet/formats/gzip.hpp"
#include "curvet/formats/images.hpp"
#include "curvet/formats/svg/css_syntax.hpp"
#include "curvet/formats/svg/document.hpp"
#include "curvet/formats/text.hpp"
#include "curvet/scene/errors.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace curvet::svg {
namespace {

namespace fs = std::filesystem;

/// Without references, no byte of a file costs more. A large file therefore never runs out.
constexpr std::size_t work_per_byte = 8;
constexpr std::size_t work_per_file = 1 << 10;
/// Real drawings shrink less than this, and what unpacks to more earns no work for it.
constexpr std::size_t plausible_compression = 32;

/// With every link followed. Empty if that fails.
fs::path real_path(const fs::path& path) {
    std::error_code error;
    return fs::weakly_canonical(fs::absolute(path, error), error);
}

bool is_within(const fs::path& path, const fs::path& root) {
    const fs::path relative = path.lexically_relative(root);
    return !relative.empty() && *relative.begin() != "..";
}

void leave_out(std::string_view url, const Element& from, std::string_view reason) {
    const std::string thing = is_data_url(url) ? "the embedded data" : fmt::format("'{}'", url.substr(0, 200));
    if (from.document->is_news(thing)) {
        from.document->origin().unusable(from.line, thing, reason);
    }
}

/// Runs `work`, and leaves the resource out if that throws InputError.
template <class Work> void attempt(std::string_view url, const Element& from, const Work& work) {
    try {
        work();
    } catch (const InputError& error) {
        leave_out(url, from, error.what());
    }
}

} // namespace

Resources::Resources(std::string_view bytes, const Origin& origin) : default_folder_(origin.options.resource_root) {
    for (const std::optional<fs::path>& root : {origin.folder, origin.options.resource_root}) {
        if (root) {
            roots_.push_back(real_path(*root));
        }
    }
    linked_[real_path(origin.name)] = &add_document(bytes, origin, false);
}

Resources::~Resources() = default;

void Resources::give_up(const Element& from) {
    fail(from, "the file's references and style rules multiply to too much to draw");
}

void Resources::take_bytes(std::size_t count) {
    if (count > bytes_left_) {
        throw InputError(fmt::format("the files and images come to more than {} bytes", max_loaded_bytes));
    }
    bytes_left_ -= count;
}

Document& Resources::add_document(std::string_view bytes, const Origin& origin, bool sealed) {
    std::string unpacked;
    if (is_gzip(bytes)) {
        try {
            unpacked = gunzip(bytes);
            take_bytes(unpacked.size());
        } catch (const InputError& error) {
            origin.fail(1, error.what());
        }
    }
    const std::string_view text = is_gzip(bytes) ? unpacked : bytes;
    work_left_ += work_per_byte * std::min(text.size(), plausible_compression * bytes.size());
    auto document = std::make_unique<Document>(text, origin, *this, sealed);
    return *documents_.emplace_back(std::move(document));
}

std::optional<fs::path> Resources::locate(std::string_view url, const std::optional<fs::path>& folder,
                                          const Element& from) const {
    if (from.document->sealed()) {
        return {};
    }
    std::string_view address = url.substr(0, url.find_first_of("?#"));
    if (is_keyword(address.substr(0, 8), "file:///")) {
        address.remove_prefix(7);
    } else if (address.starts_with("//") || address.find(':') < address.find('/')) {
        leave_out(url, from, "curvet reads only files, and never uses the network");
        return {};
    }
    const std::string name = percent_decoded(address);
    fs::path path = real_path(folder.value_or(default_folder_.value_or("")) / name);
    if (name.find('\0') != std::string::npos ||
        std::ranges::none_of(roots_, [&](const fs::path& root) { return is_within(path, root); })) {
        fail(from, fmt::format("'{}' is outside the folders that this SVG may read; --resource-root DIR allows the "
                               "files under DIR",
                               url));
    }
    return path;
}

std::optional<Resource> Resources::fetch(std::string_view url, const std::optional<fs::path>& folder,
                                         const Element& from) {
    const Origin& parent = from.document->origin();
    std::optional<Resource> resource;
    spend(work_per_file, from);
    if (is_data_url(url)) {
        const std::string name = fmt::format("{}:{}: embedded data", parent.name, from.line);
        attempt(url, from, [&] { resource = {decode_data_url(url), {name, parent.options, folder}}; });
    } else if (const std::optional<fs::path> path = locate(url, folder, from)) {
        attempt(url, from, [&] {
            std::error_code error;
            const std::uintmax_t size = fs::file_size(*path, error); // It fails on a pipe or a device.
            if (error) {
                throw InputError(error.message());
            }
            take_bytes(size);
            resource = {read_file(*path), {path->string(), parent.options, path->parent_path()}};
        });
    }
    return resource;
}

std::string Resources::identity(std::string_view url, const Element& from) const {
    if (is_data_url(url)) {
        return fmt::format("{}", fmt::ptr(&url.front()));
    }
    return locate(url, from.document->origin().folder, from).value_or("");
}

Document* Resources::document(std::string_view url, const Element& from) {
    const auto [entry, is_new] = linked_.try_emplace(identity(url, from));
    Document*& document = entry->second;
    if (is_new) {
        if (const std::optional<Resource> file = fetch(url, from.document->origin().folder, from)) {
            attempt(url, from, [&] { document = &add_document(file->bytes, file->origin, from.document->sealed()); });
        }
    }
    return document;
}

std::optional<Font> Resources::font(std::string_view url, const std::optional<fs::path>& folder, const Element& from) {
    std::optional<Font> font;
    if (std::optional<Resource> file = fetch(url, folder, from)) {
        attempt(url, from, [&] { font = Font::from_bytes(std::move(file->bytes), file->origin.name); });
    }
    return font;
}

const Picture& Resources::picture(const Element& image) {
    const std::string_view url = image.href();
    const auto [entry, is_new] = pictures_.try_emplace(identity(url, image));
    Picture& picture = entry->second;
    if (const std::optional<Resource> file =
            is_new ? fetch(url, image.document->origin().folder, image) : std::nullopt) {
        attempt(url, image, [&] {
            if (is_gzip(file->bytes) || trim(file->bytes, " \t\r\n\xEF\xBB\xBF").starts_with('<')) {
                picture.document = &add_document(file->bytes, file->origin, true);
            } else {
                Image pixels = decode_image(file->bytes);
                take_bytes(pixels.pixels().size_bytes());
                picture.image = share(std::move(pixels));
            }
        });
    }
    return picture;
}

} // namespace curvet::svg
