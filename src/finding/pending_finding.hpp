#pragma once

#include <cstdint>
#include <exception>
#include <optional>
#include <string>
#include <vector>

#include "rowcall/finding.hpp"

namespace rowcall {

/// Text as it was written in the file.
class Excerpt {
public:
    Excerpt() = default;
    Excerpt(std::string text) : copy_(std::move(text)) {}

    /// Avoids the copy, for a finding that enters the store while its batch is alive.
    void borrow(std::string_view text) { borrowed_ = text; }
    std::string_view text() const { return borrowed_.empty() ? copy_ : borrowed_; }

private:
    std::string copy_;
    std::string_view borrowed_;
};

/// A finding before FindingStore adds it to its FindingGroup, which holds the message.
struct PendingFinding {
    static constexpr int none = -1;

    FindingCode code{};
    Severity severity = Severity::error;
    bool rejects_row = false; ///< as an error, it makes one of the table's rows a bad row
    int column = none;        ///< in the schema
    int rule = none;
    int field = none; ///< in the file
    std::uint64_t row = 0;
    std::uint64_t line = 0;
    std::optional<Decimal> amount;
    std::string currency; ///< of `amount`; empty if the schema declares none
    std::optional<Excerpt> value;
    std::string detail; ///< a sentence, where the code and the value do not say it all
};

using PendingFindings = std::vector<PendingFinding>;

/// Thrown when a file cannot be read as a table at all. It becomes the file's only finding.
class FatalInputError : public std::exception {
public:
    FatalInputError(FindingCode code, std::string reason)
        : code_(code), reason_(std::move(reason)) {}

    FindingCode code() const { return code_; }
    const char* what() const noexcept override { return reason_.c_str(); }

private:
    FindingCode code_;
    std::string reason_;
};

} // namespace rowcall
