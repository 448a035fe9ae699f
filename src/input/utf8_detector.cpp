#include "input/utf8_detector.hpp"

#include <cstdint>

#include "text/text.hpp"

namespace rowcall {

bool Utf8Detector::read(std::uint64_t offset, std::size_t size, TextBuffer& into) {
    const std::size_t old_size = into.size();
    const bool has_more = source_->read(offset, size, into);
    if (!is_valid_) {
        return has_more;
    }
    unchecked_ += into.view().substr(old_size);
    std::size_t end = unchecked_.size();
    // Holds back the last character, up to its lead byte.
    for (int count = 0; has_more && end > 0 && count < 4; ++count) {
        if ((unchecked_[--end] & 0xC0) != 0x80) {
            break;
        }
    }
    const std::string_view text = std::string_view(unchecked_).substr(0, end);
    if (!is_ascii(text)) {
        is_valid_ = is_valid_utf8(text);
        add_evidence(text);
    }
    previous_ = text.empty() ? previous_ : text.back();
    unchecked_.erase(0, end);
    return has_more;
}

/// Two capitals of a single-byte encoding can be valid UTF-8, as ÝŠ is in Windows-1250. So only the
/// lead bytes of common scripts count, and one alone suffices only after a lower-case letter.
void Utf8Detector::add_evidence(std::string_view text) {
    for (std::size_t offset = 0; offset < text.size() && score_ < required_score; ++offset) {
        const auto lead = static_cast<std::uint8_t>(text[offset]);
        const char before = offset > 0 ? text[offset - 1] : previous_;
        if ((lead >= 0xC2 && lead <= 0xC5) || (lead >= 0xCE && lead <= 0xD1) ||
            (lead >= 0xD7 && lead <= 0xD9) || lead >= 0xE0) {
            score_ += lead <= 0xC5 && before >= 'a' && before <= 'z' ? required_score : 1;
        }
    }
}

} // namespace rowcall
