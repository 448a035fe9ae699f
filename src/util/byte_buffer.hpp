#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>

namespace rowcall {

/// Most cells are 4 to 32 bytes long, and two overlapping moves copy those faster than a call.
inline void copy_bytes(char* to, std::string_view text) {
    const std::size_t size = text.size();
    const auto copy_ends = [&](std::size_t width) {
        std::memcpy(to, text.data(), width);
        std::memcpy(to + size - width, text.data() + size - width, width);
    };
    if (size >= 8 && size <= 16) {
        copy_ends(8);
    } else if (size > 16 && size <= 32) {
        copy_ends(16);
    } else if (size >= 4 && size < 8) {
        copy_ends(4);
    } else {
        text.copy(to, size);
    }
}

/// The sign of `left.compare(right)`. Most keys have 4 to 16 bytes, and need no call.
inline int compare_bytes(std::string_view left, std::string_view right) {
    const std::size_t size = left.size();
    const auto compare_ends = [&]<class Word>(Word /*tag*/) {
        const auto load = [](const char* bytes) {
            Word word = 0;
            std::memcpy(&word, bytes, sizeof word);
            return std::byteswap(word);
        };
        const std::size_t offset =
            load(left.data()) != load(right.data()) ? 0 : size - sizeof(Word);
        const Word left_word = load(left.data() + offset);
        const Word right_word = load(right.data() + offset);
        return static_cast<int>(left_word > right_word) - static_cast<int>(left_word < right_word);
    };
    if (size != right.size() || size < 4 || size > 16) {
        return left.compare(right);
    }
    return size < 8 ? compare_ends(std::uint32_t{}) : compare_ends(std::uint64_t{});
}

/// A string that is built from millions of small pieces. Unlike std::string's, its append is
/// inlined and writes no terminator, which makes it about three times as fast.
class ByteBuffer {
public:
    std::string_view view() const { return {storage_.data(), size_}; }
    std::size_t size() const { return size_; }

    void clear() { size_ = 0; }

    /// The address after the text, where `count` bytes may be written before `extend` includes
    /// them.
    char* reserve_tail(std::size_t count) {
        if (size_ + count > storage_.size()) [[unlikely]] {
            storage_.resize(std::max(2 * storage_.size(), size_ + count));
        }
        return storage_.data() + size_;
    }

    /// Lengthens the text, and returns the address of the new bytes.
    char* extend(std::size_t count) {
        char* const at = reserve_tail(count);
        size_ += count;
        return at;
    }

    ByteBuffer& operator+=(char c) {
        *extend(1) = c;
        return *this;
    }

    ByteBuffer& operator+=(std::string_view text) {
        copy_bytes(extend(text.size()), text);
        return *this;
    }

    /// Appends the bytes of a number in native byte order.
    template <class Number>
    void append_raw(Number number) {
        std::memcpy(extend(sizeof number), &number, sizeof number);
    }

private:
    std::string storage_;
    std::size_t size_ = 0;
};

/// Removes what `append_raw` wrote from the start of a text.
template <class Number>
Number consume_raw(std::string_view& text) {
    Number number{};
    text.copy(reinterpret_cast<char*>(&number), sizeof number);
    text.remove_prefix(sizeof number);
    return number;
}

} // namespace rowcall
