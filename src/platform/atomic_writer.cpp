#include "platform/atomic_writer.hpp"

#include <utility>

#include <fmt/format.h>

#include "platform/system.hpp"
#include "rowcall/error.hpp"

namespace rowcall::platform {

AtomicWriter::AtomicWriter(File file, std::function<void(const File&)> publish)
    : file_(std::move(file)), publish_(std::move(publish)) {}

AtomicWriter AtomicWriter::open_stdout() {
    return {File(system::duplicate_standard_stream(1), "standard output"), nullptr};
}

AtomicWriter AtomicWriter::open_atomic(const std::string& path) {
    const auto status = system::get_status(path);
    if (status && status->kind == system::FileKind::directory) {
        throw Error(fmt::format("cannot write {}: it is a directory", path));
    }
    system::StagedOutput staged = system::stage_output(path);
    return {std::move(staged.file), std::move(staged.publish)};
}

void AtomicWriter::write(std::string_view bytes) {
    try {
        if (!failure_) {
            file_.write(bytes);
        }
        // `commit` waits for the disk, so the disk should work during the check.
        constexpr std::size_t writeback_size = 8 << 20;
        size_since_writeback_ += bytes.size();
        if (publish_ && size_since_writeback_ >= writeback_size) {
            system::start_writeback(file_.descriptor());
            size_since_writeback_ = 0;
        }
    } catch (const Error&) {
        if (publish_) {
            throw;
        }
        failure_ = std::current_exception();
    }
}

void AtomicWriter::commit() {
    if (failure_) {
        std::rethrow_exception(failure_);
    }
    if (publish_) {
        file_.rewind();
        publish_(file_);
    }
}

} // namespace rowcall::platform
