#pragma once

#include <atomic>
#include <filesystem>
#include <functional>
#include <thread>

namespace curvet::viewer {

/// Notices saves of a file, or of any file in a folder, whether in place or by renaming. It sleeps until then.
class Watcher {
public:
    /// `wake` is called on another thread. Throws std::system_error if the system will not watch it.
    Watcher(const std::filesystem::path& path, std::function<void()> wake);
    Watcher(const Watcher&) = delete;
    Watcher& operator=(const Watcher&) = delete;
    ~Watcher();

    /// Whether there has been a save since the last call.
    [[nodiscard]] bool take_change() { return changed_.exchange(false); }

private:
    void listen(const std::string& name, const std::function<void()>& wake);

    int descriptor_;
    int watch_ = -1;
    std::atomic<bool> changed_ = false;
    std::thread listener_;
};

} // namespace curvet::viewer
