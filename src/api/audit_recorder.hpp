#pragma once

#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "rowcall/audit.hpp"
#include "rowcall/input_source.hpp"

namespace rowcall {

class DigestingInput;

/// Adds the files that an operation reads to an Audit.
class AuditRecorder {
public:
    /// An empty `audit.time` becomes the current time.
    explicit AuditRecorder(Audit audit);

    /// Returns a stream of the bytes of `input`. Because a stream is read only once, the digest is
    /// that of the very bytes that were checked, even if the file changes.
    InputPtr record(std::string role, InputPtr input);
    /// Reads what is left of each input, and returns the audit with every distinct file.
    Audit finish() &&;

private:
    Audit audit_;
    std::vector<std::pair<std::string, std::shared_ptr<DigestingInput>>> inputs_;
};

} // namespace rowcall
