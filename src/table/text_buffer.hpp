#pragma once

#include <algorithm>
#include <span>
#include <string_view>
#include <vector>

namespace rowcall {

/// Text that can grow at both ends, with padding around it for code that reads 64 bytes at a time.
class TextBuffer {
public:
    static constexpr std::size_t margin = 128;

    std::string_view view() const { return {bytes_.data() + begin_, size_}; }
    std::size_t size() const { return size_; }
    bool empty() const { return size_ == 0; }

    void clear() {
        begin_ = headroom;
        size_ = 0;
    }

    void drop_front(std::size_t size) {
        begin_ += size;
        size_ -= size;
    }

    /// Lets `write(buffer)` fill up to `size` bytes at the end, and returns what that returns: how
    /// many.
    template <class Write>
    std::size_t append_with(std::size_t size, Write write) {
        if (begin_ + size_ + size + margin > bytes_.size()) {
            move_to(headroom, size);
        }
        const std::size_t written = write(std::span(bytes_.data() + begin_ + size_, size));
        size_ += written;
        return written;
    }

    void append(std::string_view text) {
        append_with(text.size(), [&](std::span<char> buffer) {
            return text.copy(buffer.data(), buffer.size());
        });
    }

    void prepend(std::string_view text) {
        if (begin_ < text.size() + margin) {
            move_to(text.size() + margin, 0);
        }
        begin_ -= text.size();
        size_ += text.size();
        text.copy(bytes_.data() + begin_, text.size());
    }

private:
    static constexpr std::size_t headroom = 4096;

    void move_to(std::size_t begin, std::size_t tail_capacity) {
        bytes_.resize(std::max(bytes_.size(), begin + size_ + tail_capacity + margin));
        std::char_traits<char>::move(bytes_.data() + begin, bytes_.data() + begin_, size_);
        begin_ = begin;
    }

    std::vector<char> bytes_ = std::vector<char>(headroom + margin);
    std::size_t begin_ = headroom;
    std::size_t size_ = 0;
};

} // namespace rowcall
