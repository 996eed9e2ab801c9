#include "curvet/viewer/session.hpp"

#include "curvet/formats/files.hpp"

#include <fmt/format.h>

namespace curvet::viewer {
namespace {

namespace fs = std::filesystem;

/// Finding the curves of a larger scene is left until one is clicked.
constexpr std::size_t most_shapes_to_select = 50;

} // namespace

Session::Session(const std::optional<fs::path>& input, ReadOptions reading)
    : draft(R"({"paths": []})", {"empty.json"}), reading_(std::move(reading)) {
    if (input) {
        read(*input);
    } else {
        start_page(0);
    }
}

void Session::attempt(const std::function<void()>& action) {
    try {
        action();
    } catch (const std::invalid_argument& failure) {
        notice = failure.what();
    } catch (const fs::filesystem_error& failure) {
        notice = failure.what();
    }
}

void Session::read(const fs::path& file) {
    std::string text = read_file(file);
    const Origin origin = origin_of(file, reading_);
    draft = Draft{text, origin};
    agreed_text_ = std::move(text);
    // A pipe has no folder, and can be neither read again nor written.
    file_ = origin.folder ? std::optional{file} : std::nullopt;
    overlays = page_ ? Overlays{} : overlays;
    page_.reset();
    start_view(draft.scene()->shapes.size() + draft.roads().size() <= most_shapes_to_select);
}

void Session::start_page(std::size_t index) {
    const Page& page = gallery()[index];
    draft = Draft{std::string{page.text()}, {std::string{page.file}}};
    file_.reset();
    page_ = index;
    overlays = page.overlays;
    start_view(page.selects_curve);
    if (page.tilted) {
        view.tilt();
    }
}

void Session::start_view(bool select_curve) {
    error.clear();
    notice.clear();
    view.show(*draft.scene());
    editor.select(select_curve ? std::optional<std::size_t>{0} : std::nullopt);
}

void Session::after_asking(const std::function<void()>& action) {
    if (!draft.modified()) {
        attempt(action);
        return;
    }
    question_ = Question{fmt::format("{} has edits that are not saved.", name()),
                         {{"Save them", [this, action] { save(action); }}, {"Discard them", action}, {"Cancel"}}};
}

void Session::open(const fs::path& file) {
    after_asking([this, file] { read(file); });
}

void Session::show_page(std::size_t index) {
    after_asking([this, index] { start_page(index); });
}

void Session::close() {
    after_asking([this] { closed_ = true; });
}

void Session::reload() {
    try {
        if (!file_ || read_file(*file_) == agreed_text_) {
            error.clear();
        } else if (draft.modified()) {
            question_ = Question{fmt::format("{} has changed on disk, and has edits here that are not saved.", name()),
                                 {{"Reload, and discard my edits", [this] { take_from_disk(); }}, {"Keep my edits"}},
                                 false};
        } else {
            take_from_disk();
        }
    } catch (const InputError& failure) {
        error = failure.what();
    }
}

void Session::take_from_disk() {
    const fs::path file = file_.value_or("");
    const std::optional<std::size_t> curve = editor.curve();
    const std::optional<Handle> handle = editor.handle();
    try {
        std::string text = read_file(file);
        draft = Draft{text, origin_of(file, reading_)};
        agreed_text_ = std::move(text);
        editor.select(curve, handle);
        error.clear();
        notice = "Reloaded";
    } catch (const std::invalid_argument& failure) {
        error = failure.what();
    }
}

void Session::save(const std::function<void()>& then) {
    attempt([&] {
        if (!file_ || !draft.is_scene_file()) {
            write(unused_name(".json"), then);
        } else if (!fs::exists(*file_) || read_file(*file_) == agreed_text_) {
            write(*file_, then);
        } else {
            question_ = Question{fmt::format("{} has changed on disk since it was read.", name()),
                                 {{"Save under a new name", [this, then] { write(unused_name(".json"), then); }},
                                  {"Overwrite it", [this, then, file = *file_] { write(file, then); }},
                                  {"Cancel"}}};
        }
    });
}

void Session::write(const fs::path& file, const std::function<void()>& then) {
    agreed_text_ = draft.save(file);
    file_ = file;
    page_.reset();
    error.clear();
    notice = fmt::format("Saved {}", file.string());
    if (then) {
        then();
    }
}

void Session::answer(std::size_t index) {
    if (const std::optional<Question> asked = std::exchange(question_, {}); asked && asked->answers.at(index).act) {
        attempt(asked->answers[index].act);
    }
}

std::string Session::name() const {
    if (file_) {
        return file_->filename();
    }
    return std::string{page_ ? gallery()[*page_].file : "input"};
}

fs::path Session::unused_name(std::string_view extension) const {
    const std::string stem = file_.value_or(name()).replace_extension();
    fs::path candidate = stem + std::string{extension};
    for (int number = 2; fs::exists(fs::symlink_status(candidate)); ++number) {
        candidate = fmt::format("{}-{}{}", stem, number, extension);
    }
    return candidate;
}

} // namespace curvet::viewer
