#pragma once

#include <exception>
#include <functional>
#include <string>
#include <string_view>

#include "platform/file.hpp"
#include "rowcall/output.hpp"

namespace rowcall::platform {

/// An unbuffered output that is complete only after `commit`.
class AtomicWriter : public Output {
public:
    /// Writes through to standard output. A write failure is deferred until `commit`, so that a
    /// closed pipe does not prevent other outputs.
    static AtomicWriter open_stdout();
    /// `path` is unchanged until `commit`, which replaces a regular file with all that was written.
    /// A device, a pipe or a descriptor such as /dev/stdout is written to instead, on every system.
    static AtomicWriter open_atomic(const std::string& path);

    void write(std::string_view bytes) override;
    void commit();

private:
    AtomicWriter(File file, std::function<void(const File&)> publish);

    File file_;
    std::function<void(const File&)> publish_; ///< empty if writes go straight to their destination
    std::exception_ptr failure_;
    std::size_t size_since_writeback_ = 0;
};

} // namespace rowcall::platform
