#pragma once

#include "curvet/viewer/gallery.hpp"

namespace curvet::viewer {

/// A choice that the user must make before edits or a file would be lost.
struct Question {
    struct Answer {
        std::string label;
        std::function<void()> act{};
    };

    std::string text;
    std::vector<Answer> answers; ///< The last leaves everything as it is.
    /// Whether keys may answer it. They may not if it comes unasked, since the user could be typing.
    bool takes_keys = true;
};

/// The open file or gallery page, and all that the user has done with it. Its failures become `error`.
class Session {
public:
    /// Opens the file, or else the gallery. Throws InputError if there is nothing to show.
    Session(const std::optional<std::filesystem::path>& input, ReadOptions reading);
    Session(const Session&) = delete;
    Session& operator=(const Session&) = delete;
    ~Session() = default;

    // Each of these asks first, if it would lose edits.
    void open(const std::filesystem::path& file);
    void show_page(std::size_t index);
    void close();
    /// Reads the file again if its contents have changed, and keeps the view.
    void reload();

    /// Writes the scene file. Anything else is saved under a new name. It asks before overwriting others' changes.
    void save(const std::function<void()>& then = {});
    void answer(std::size_t index);

    /// Runs something that may throw for bad input, and reports that in `notice`.
    void attempt(const std::function<void()>& action);

    [[nodiscard]] const std::optional<std::filesystem::path>& file() const { return file_; }
    [[nodiscard]] std::optional<std::size_t> page() const { return page_; }
    [[nodiscard]] std::string name() const;
    /// In the file's folder, or else the current one: its name with this extension, and a number if that is taken.
    [[nodiscard]] std::filesystem::path unused_name(std::string_view extension) const;
    [[nodiscard]] const std::optional<Question>& question() const { return question_; }
    [[nodiscard]] bool closed() const { return closed_; }

    Draft draft;
    View view;
    Editor editor{draft, view};
    Overlays overlays;
    std::string error;  ///< Why the picture is not that of the file.
    std::string notice; ///< What came of the last action.

private:
    void after_asking(const std::function<void()>& action);
    void read(const std::filesystem::path& file);
    void start_page(std::size_t index);
    void start_view(bool select_curve);
    void take_from_disk();
    void write(const std::filesystem::path& file, const std::function<void()>& then);

    ReadOptions reading_;
    std::optional<std::filesystem::path> file_;
    std::optional<std::size_t> page_;
    std::string agreed_text_; ///< The file's contents when it was last read or written.
    std::optional<Question> question_;
    bool closed_ = false;
};

} // namespace curvet::viewer
