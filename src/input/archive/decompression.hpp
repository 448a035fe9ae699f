#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "rowcall/input_source.hpp"

namespace rowcall {

inline constexpr std::string_view gzip_signature = "\x1F\x8B";
inline constexpr std::string_view zip_signature = "PK\x03\x04";

/// A stream of the content of the gzip file `input`, with all its members joined. `prefix` holds
/// the bytes that were already read from `input`. A read throws a FatalInputError at a bad
/// checksum, a truncation or trailing data.
InputPtr open_gzip(InputPtr input, std::string prefix);

/// A stream of the only file in the zip archive `input`; null if it has another number of files.
/// Metadata that macOS and Windows add does not count.
InputPtr open_only_zip_entry(const InputPtr& input);

/// Throws a FatalInputError if `unpacked_size` is past both 4 GiB and 200 times `packed_size`.
void verify_unpacked_size(std::uint64_t unpacked_size, std::uint64_t packed_size);

} // namespace rowcall
