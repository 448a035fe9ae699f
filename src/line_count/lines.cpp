#include <limits> // the library needs it, and does not include it

#include <array>
#include <bit>
#include <cstring>
#include <map>
#include <mutex>
#include <semaphore>
#include <stdexcept>
#include <vector>

#define CSV_IO_NO_THREAD
#pragma GCC diagnostic push
#ifndef __clang__
#pragma GCC diagnostic ignored "-Wstringop-truncation" // in the library's error messages
#endif
#include <libfccp/csv.h>
#pragma GCC diagnostic pop

#include "line_count/independent_counter.hpp"
#include "line_count/word_filter.hpp"

namespace rowcall {
namespace {

// The content of a line, apart from padding: nothing, a single byte value from 0 to 255 that may
// repeat, or several values.
constexpr int no_content = -1;
constexpr int mixed_content = 256;
constexpr int line_end_marker = -2;

constexpr auto contents_by_byte = [] {
    std::array<std::int16_t, 256> contents{};
    for (std::size_t byte = 0; byte < contents.size(); ++byte) {
        contents[byte] = static_cast<std::int16_t>(byte);
    }
    for (const char byte : std::string_view(" \t\"=\u00A0\u202F\u2007\uFEFF")) {
        contents[static_cast<unsigned char>(byte)] = no_content;
    }
    contents['\r'] = contents['\n'] = line_end_marker;
    return contents;
}();

int join_contents(int first, int second) {
    if (first == no_content || first == second) {
        return second;
    }
    return second == no_content ? first : mixed_content;
}

/// The content of the line that starts `text`. Two bytes decide most lines.
int get_line_content(std::string_view text) {
    int content = no_content;
    for (const char byte : text) {
        const int next = contents_by_byte[static_cast<unsigned char>(byte)];
        if (next == line_end_marker) {
            break;
        }
        content = join_contents(content, next);
        if (content == mixed_content) {
            break;
        }
    }
    return content;
}

/// Gives LineReader a text with three changes. A lone CR becomes the LF that it takes for a line
/// end. Only the four-byte words with an LF are kept, each from that LF on, since it examines one
/// byte at a time and is fastest on lines of equal length. One more LF follows, so that there is
/// one line more than there are line ends.
class LineFeed : public io::ByteSourceBase {
public:
    /// `read` fills `word_offsets` with the offset in `text` of each word that it keeps, and sets
    /// `copy` to their address in the reader's buffer.
    LineFeed(std::string_view text, std::uint32_t* word_offsets, const char*& copy)
        : text_(text), word_offsets_(word_offsets), copy_(copy) {}

    int read(char* buffer, int /*size*/) override {
        const std::size_t count = get_word_filters().front()(text_, buffer, word_offsets_);
        for (std::size_t index = 0; index < count; ++index) {
            word_offsets_[index] += drop_bytes_before_line_feed(buffer + index * filter_word_size);
        }
        buffer[count * filter_word_size] = '\n';
        copy_ = buffer;
        return static_cast<int>(count * filter_word_size + 1);
    }

private:
    /// Shifts the word at `address`, and returns by how many bytes.
    static std::uint32_t drop_bytes_before_line_feed(char* address) {
        std::uint32_t word = 0;
        std::memcpy(&word, address, sizeof word);
        // Not util/swar.hpp, which the parser uses: the second count shares no code with it.
        const std::uint32_t difference = word ^ 0x0A0A'0A0AU;
        const int bit_count =
            std::countr_zero((difference - 0x0101'0101U) & ~difference & 0x8080'8080U) - 7;
        word >>= bit_count;
        std::memcpy(address, &word, sizeof word);
        return static_cast<std::uint32_t>(bit_count) / 8;
    }

    std::string_view text_;
    std::uint32_t* word_offsets_;
    const char*& copy_;
};

/// Each LineReader reserves 48 MiB of address space, so only a few may exist at a time.
class ReaderPermit {
public:
    ReaderPermit() { get_semaphore().acquire(); }
    ReaderPermit(const ReaderPermit&) = delete;
    ReaderPermit& operator=(const ReaderPermit&) = delete;
    ~ReaderPermit() { get_semaphore().release(); }

private:
    static std::counting_semaphore<>& get_semaphore() {
        static std::counting_semaphore<> semaphore(4);
        return semaphore;
    }
};

/// The delimiter is not known when the first blocks arrive, so lines that could be empty are
/// counted for every byte that could be the delimiter.
class TextLineCounter : public IndependentCounter {
public:
    void add(std::uint64_t block, std::string_view text) override;
    LineTally get_tally(std::optional<char> delimiter) const override;

private:
    /// The lines that a block shares with its neighbours.
    struct Edges {
        int first_content = no_content;
        int last_content = no_content;
        char first_byte = 0;
        char last_byte = 0;
        bool has_line_end = false;
        bool is_present = false;
    };

    std::mutex mutex_;
    std::uint64_t line_end_count_ = 0;
    std::map<int, std::uint64_t> inner_lines_by_content_;
    std::vector<Edges> edges_;
};

void TextLineCounter::add(std::uint64_t block, std::string_view text) {
    // LineReader takes its first short read as the end, and refuses lines of 16 MiB.
    constexpr std::size_t max_size = 8 << 20;
    if (text.size() > max_size) {
        throw std::length_error("a block of this size cannot be recounted");
    }
    if (text.empty()) {
        return;
    }
    const char* copy = nullptr;
    const auto word_offsets = std::make_unique_for_overwrite<std::uint32_t[]>(
        text.size() / filter_word_size + filter_word_margin);
    const ReaderPermit permit;
    io::LineReader reader("", std::make_unique<LineFeed>(text, word_offsets.get(), copy));
    reader.next_line();
    std::vector<int> inner_contents;
    std::uint64_t line_end_count = 0;
    int content = mixed_content;
    while (const char* const line = reader.next_line()) {
        if (content != mixed_content) [[unlikely]] {
            inner_contents.push_back(content);
        }
        const auto line_end = static_cast<std::size_t>(line - copy) - 1;
        content = get_line_content(text.substr(word_offsets[line_end / filter_word_size] +
                                               line_end % filter_word_size + 1));
        ++line_end_count;
    }

    const std::lock_guard lock(mutex_);
    line_end_count_ += line_end_count;
    for (const int inner_content : inner_contents) {
        ++inner_lines_by_content_[inner_content];
    }
    edges_.resize(std::max(edges_.size(), static_cast<std::size_t>(block) + 1));
    edges_[static_cast<std::size_t>(block)] = {
        get_line_content(text), content, text.front(), text.back(), line_end_count > 0, true};
}

LineTally TextLineCounter::get_tally(std::optional<char> delimiter) const {
    LineTally tally{.line_count = line_end_count_};
    const auto count_lines = [&](int content, std::uint64_t count) {
        const bool is_empty =
            content == no_content || content == static_cast<unsigned char>(delimiter.value_or(','));
        tally.empty_line_count += is_empty ? count : 0;
    };
    for (const auto& [content, count] : inner_lines_by_content_) {
        count_lines(content, count);
    }
    int open_content = no_content;
    char last_byte = '\n';
    for (const Edges& edges : edges_) {
        if (!edges.is_present) {
            continue;
        }
        open_content = join_contents(open_content, edges.first_content);
        if (last_byte == '\r' && edges.first_byte == '\n') { // both blocks counted this line end
            --tally.line_count;
        } else if (edges.has_line_end) {
            count_lines(open_content, 1);
        }
        open_content = edges.has_line_end ? edges.last_content : open_content;
        last_byte = edges.last_byte;
    }
    if (last_byte != '\n' && last_byte != '\r') {
        ++tally.line_count;
        count_lines(open_content, 1);
    }
    return tally;
}

} // namespace

std::unique_ptr<IndependentCounter> make_text_line_counter() {
    return std::make_unique<TextLineCounter>();
}

} // namespace rowcall
