#pragma once

#include <functional>
#include <string>

#include "platform/file.hpp"
#include "rowcall/output.hpp"

namespace rowcall {

/// Writes a zip archive whose entries are compressed in pages, on several threads. Equal entries
/// give equal bytes.
class ZipWriter {
public:
    /// Sets `content` to the page with that index. Threads call it concurrently.
    using PageLoader = std::function<void(std::size_t index, std::string& content)>;

    /// `name` identifies the output in error messages.
    ZipWriter(std::string name, unsigned thread_count);
    ZipWriter(const ZipWriter&) = delete;
    ZipWriter& operator=(const ZipWriter&) = delete;
    ~ZipWriter();

    /// `page_count` is at least 1.
    void add_entry(const std::string& entry_name, std::size_t page_count,
                   const PageLoader& load_page);
    void finish(Output& output);

private:
    void require_success(int status) const;

    std::string name_;
    unsigned thread_count_;
    platform::File file_ = platform::File::create_named_temporary();
    void* zip_; ///< minizip's handle
};

} // namespace rowcall
