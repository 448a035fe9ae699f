#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <filesystem>
#include <random>
#include <tuple>

#include <fmt/format.h>

#include "platform/posix/extensions.hpp"
#include "platform/system.hpp"

namespace rowcall::platform::system {
namespace {

namespace fs = std::filesystem;

/// A temporary name beside the target. Signals are blocked for as long as it exists.
class StagingName {
public:
    explicit StagingName(const fs::path& target)
        : path_(target.parent_path() / fmt::format(".rowcall-{:08x}", std::random_device{}())) {
        sigset_t all_signals;
        ::sigfillset(&all_signals);
        ::pthread_sigmask(SIG_BLOCK, &all_signals, &previous_mask_);
    }
    StagingName(const StagingName&) = delete;
    StagingName& operator=(const StagingName&) = delete;
    ~StagingName() {
        ::unlink(path_.c_str());
        ::pthread_sigmask(SIG_SETMASK, &previous_mask_, nullptr);
    }

    const fs::path& get_path() const { return path_; }

    void rename_to(const fs::path& target, const std::string& name) const {
        if (::rename(path_.c_str(), target.c_str()) != 0) {
            throw_system_error("write", name);
        }
    }

private:
    fs::path path_;
    sigset_t previous_mask_{};
};

/// Whether `path`, whose directory is canonical, is an entry of /proc/PID/fd.
bool is_descriptor_path(const fs::path& path) {
    return path.native().starts_with("/proc/") && path.parent_path().filename() == "fd";
}

/// Follows symbolic links, dangling ones included, but not beyond a descriptor. Returns nullopt for
/// a loop.
std::optional<fs::path> resolve_links(const std::string& path) {
    constexpr int max_link_count = 40;
    std::error_code error;
    fs::path target = fs::absolute(path, error);
    for (int link_count = 0; link_count <= max_link_count; ++link_count) {
        const fs::path directory = fs::canonical(target.parent_path(), error);
        if (error) {
            return target; // opening it reports the cause
        }
        target = directory / target.filename();
        if (is_descriptor_path(target) || !fs::is_symlink(target, error)) {
            return target;
        }
        target = directory / fs::read_symlink(target, error);
    }
    return std::nullopt;
}

File adopt_output(int descriptor, const std::string& name) {
    if (descriptor < 0) {
        throw_system_error("write", name);
    }
    return {descriptor, name};
}

/// Opens a device, a pipe or a descriptor. One of this process is duplicated, to share its file
/// offset.
File open_stream(const fs::path& target, const std::string& name) {
    std::error_code error;
    const bool is_own = fs::is_symlink(target, error) &&
                        target.parent_path() == fs::canonical("/proc/self/fd", error);
    return adopt_output(is_own ? open_inherited_descriptor(std::stoi(target.filename().native()))
                               : ::open(target.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC),
                        name);
}

/// Gives `file` the mode and, where permitted, the owner of `target`, and writes it to the disk.
void prepare_replacement(const File& file, const fs::path& target) {
    if (struct stat status{}; ::stat(target.c_str(), &status) == 0) {
        if (::fchown(file.descriptor(), status.st_uid, status.st_gid) != 0) {
            std::ignore = ::fchown(file.descriptor(), static_cast<uid_t>(-1), status.st_gid);
        }
        if (::fchmod(file.descriptor(), status.st_mode & 0777) != 0 && errno != EPERM) {
            throw_system_error("write", file.name());
        }
    }
    // A network drive reports a full disk this late. EINVAL means that the file system has no
    // fsync.
    if (::fsync(file.descriptor()) != 0 && errno != EINVAL) {
        throw_system_error("write", file.name());
    }
}

void replace_by_link(const File& file, const fs::path& target) {
    prepare_replacement(file, target);
    const StagingName staging_name(target);
    if (!link_file(file.descriptor(), staging_name.get_path())) {
        throw_system_error("write", file.name());
    }
    staging_name.rename_to(target, file.name());
}

void replace_by_copy(const File& file, const fs::path& target, const std::string& name) {
    const StagingName staging_name(target);
    const mode_t mode = get_status(target.string()) ? 0600 : 0666;
    const File copy = adopt_output(
        ::open(staging_name.get_path().c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode),
        name);
    file.copy_to(copy);
    prepare_replacement(copy, target);
    staging_name.rename_to(target, name);
}

} // namespace

bool is_same_new_path(const std::string& first, const std::string& second) {
    const std::optional<fs::path> target = resolve_links(first);
    return target && target == resolve_links(second);
}

StagedOutput stage_output(const std::string& path) {
    const std::optional<fs::path> resolved_path = resolve_links(path);
    if (!resolved_path) {
        errno = ELOOP;
        throw_system_error("write", path);
    }
    const fs::path& target = *resolved_path;
    std::error_code error;
    if (is_descriptor_path(target) || fs::is_other(target, error)) {
        return {File::create_temporary(),
                [=](const File& file) { file.copy_to(open_stream(target, path)); }};
    }
    const int descriptor = create_linkable_file(target.parent_path());
    if (descriptor < 0 && errno == EOPNOTSUPP) { // as on network drives
        return {File::create_temporary(),
                [=](const File& file) { replace_by_copy(file, target, path); }};
    }
    return {adopt_output(descriptor, path),
            [=](const File& file) { replace_by_link(file, target); }};
}

} // namespace rowcall::platform::system
