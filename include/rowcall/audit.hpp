#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace rowcall {

/// A file that a check read, with the digest of the bytes that it read.
struct AuditFile {
    std::string role; ///< "input", "schema", "lookup" or "baseline"
    std::string path;
    std::uint64_t bytes = 0;
    std::string sha256; ///< in lower-case hexadecimal digits

    bool operator==(const AuditFile&) const = default;
};

/// The evidence of what was checked.
struct Audit {
    std::string time;                 ///< ISO 8601, in UTC
    std::vector<std::string> options; ///< the arguments of the run
    std::vector<AuditFile> files;
};

} // namespace rowcall
