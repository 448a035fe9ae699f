#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <string_view>

#include "rowcall/input_source.hpp"

namespace rowcall {

/// A zip archive, read by libzip. Entry names are matched in any case. Thread-safe.
class ZipArchive {
public:
    struct Entry {
        std::string name;
        std::uint64_t index;
        std::uint64_t size; ///< uncompressed; `open` never yields more
    };

    /// `input` must have a size. Throws a FatalInputError if it is damaged or encrypted.
    explicit ZipArchive(InputPtr input);

    /// The files, without directories, by their normalised names.
    const std::map<std::string, Entry>& entries() const { return entries_; }
    /// Null if there is no such file.
    const Entry* find_entry(std::string_view name) const;

    /// A stream of the entry's content, with the archive's name. The read that reaches its end
    /// verifies the checksum. The stream may outlive the archive.
    InputPtr open(const Entry& entry) const;

private:
    class Handle;
    class EntryStream;

    std::shared_ptr<Handle> handle_;
    std::map<std::string, Entry> entries_;
};

} // namespace rowcall
