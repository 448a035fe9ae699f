#pragma once

#include <memory>
#include <string>

#include "table/text_source.hpp"

namespace rowcall {

/// Passes on the bytes of a file that is declared to have another encoding, and finds out whether
/// they are UTF-8 nevertheless.
class Utf8Detector : public TextSource {
public:
    explicit Utf8Detector(std::unique_ptr<TextSource> source) : source_(std::move(source)) {}

    bool read(std::uint64_t offset, std::size_t size, TextBuffer& into) override;

    /// Whether all bytes so far are valid UTF-8, with more multi-byte characters than chance gives.
    bool is_utf8() const { return is_valid_ && score_ >= required_score; }

private:
    static constexpr int required_score = 4;

    void add_evidence(std::string_view text);

    std::unique_ptr<TextSource> source_;
    std::string unchecked_; ///< the end of the last block, which may be inside a character
    char previous_ = 0;     ///< the last byte before `unchecked_`
    bool is_valid_ = true;
    int score_ = 0;
};

} // namespace rowcall
