#include "curvet/viewer/watcher.hpp"

#include <sys/inotify.h>
#include <unistd.h>

#include <array>
#include <cstring>

namespace curvet::viewer {

Watcher::Watcher(const std::filesystem::path& path, std::function<void()> wake)
    : descriptor_(inotify_init1(IN_CLOEXEC)) {
    // Saving by renaming makes a new file, so it is the folder that is watched.
    const std::filesystem::path target = std::filesystem::weakly_canonical(std::filesystem::absolute(path));
    const bool is_folder = std::filesystem::is_directory(target);
    if (descriptor_ >= 0) {
        watch_ = inotify_add_watch(descriptor_, (is_folder ? target : target.parent_path()).c_str(),
                                   IN_CLOSE_WRITE | IN_MOVED_TO);
    }
    if (watch_ < 0) {
        const int reason = errno;
        close(descriptor_);
        throw std::system_error(reason, std::generic_category(), "cannot watch " + path.string());
    }
    listener_ = std::thread{&Watcher::listen, this, is_folder ? "" : target.filename().string(), std::move(wake)};
}

Watcher::~Watcher() {
    inotify_rm_watch(descriptor_, watch_);
    listener_.join();
    close(descriptor_);
}

void Watcher::listen(const std::string& name, const std::function<void()>& wake) {
    std::array<char, 4096> events{};
    for (ssize_t size = 0; (size = read(descriptor_, events.data(), events.size())) > 0 || errno == EINTR;) {
        for (const char* at = events.data(); at < events.data() + size;) {
            inotify_event event{};
            std::memcpy(&event, at, sizeof event);
            if ((event.mask & IN_IGNORED) != 0) {
                return; // The watch has been removed.
            }
            if (name.empty() || event.len == 0 || name == at + sizeof event) {
                changed_ = true;
                wake();
            }
            at += sizeof event + event.len;
        }
    }
}

} // namespace curvet::viewer
