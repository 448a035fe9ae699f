#pragma once

#include <string_view>
#include <utility>

#include <fmt/format.h>

#include "rowcall/output.hpp"

namespace rowcall {

/// Collects small writes into large ones. The owner must call `flush` after the last write.
class BufferedWriter final : public Output {
public:
    explicit BufferedWriter(Output& output) : output_(output) {}

    void write(std::string_view text) override {
        if (buffer_.size() + text.size() >= flush_size) {
            flush();
            output_.write(text);
        } else {
            buffer_.append(text);
        }
    }

    template <class... Arguments>
    void print(fmt::format_string<Arguments...> format, Arguments&&... arguments) {
        fmt::format_to(fmt::appender(buffer_), format, std::forward<Arguments>(arguments)...);
        write({});
    }

    void flush() {
        output_.write({buffer_.data(), buffer_.size()});
        buffer_.clear();
    }

private:
    static constexpr std::size_t flush_size = 64 << 10;

    Output& output_;
    fmt::memory_buffer buffer_;
};

} // namespace rowcall
