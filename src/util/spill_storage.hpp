#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "platform/file.hpp"

namespace rowcall {

/// Storage that starts in memory and goes on in a temporary file, so that a list of any length
/// takes little memory.
class SpillStorage {
public:
    struct Page {
        std::uint64_t offset;
        std::size_t size;
    };

    Page store(std::string_view bytes);
    void load(Page page, std::string& into) const;

private:
    std::string memory_;
    std::optional<platform::File> file_;
    std::uint64_t size_ = 0;
};

/// A list of records in a SpillStorage. A record is numbers and texts, read back in the order
/// written.
class RecordLog {
public:
    explicit RecordLog(SpillStorage& spill) : spill_(&spill) {}

    void put(std::uint64_t number) {
        char* at = reserve_tail(10);
        for (; number >= 0x80; number >>= 7) {
            *at++ = static_cast<char>(number | 0x80);
        }
        *at++ = static_cast<char>(number);
        tail_size_ = static_cast<std::size_t>(at - tail_.data());
    }
    void put(std::string_view text) {
        put(text.size());
        tail_size_ += text.copy(reserve_tail(text.size()), text.size());
    }

    void end_record();
    std::size_t page_count() const { return pages_.size() + 1; }

    class Reader {
    public:
        /// Reads one page, or else all.
        explicit Reader(const RecordLog& log, std::optional<std::size_t> page = {})
            : log_(&log),
              next_page_(page.value_or(0)),
              end_page_(page ? *page + 1 : log.page_count()) {}

        /// Moves to the next record, if there is one. Texts of the last are no longer valid.
        bool next_record();

        std::uint64_t number() {
            std::uint64_t number = 0;
            for (int shift = 0;; shift += 7) {
                const auto byte = static_cast<std::uint8_t>(page_[at_++]);
                number |= std::uint64_t{byte & 0x7FU} << shift;
                if (byte < 0x80) {
                    return number;
                }
            }
        }

        std::string_view text() {
            const std::size_t size = number();
            at_ += size;
            return {page_.data() + at_ - size, size};
        }

    private:
        const RecordLog* log_;
        std::size_t next_page_;
        std::size_t end_page_;
        std::string page_;
        std::size_t at_ = 0;
    };

private:
    char* reserve_tail(std::size_t size) {
        if (tail_size_ + size > tail_.size()) {
            tail_.resize(2 * tail_size_ + size);
        }
        return tail_.data() + tail_size_;
    }

    SpillStorage* spill_;
    std::vector<SpillStorage::Page> pages_;
    std::string tail_; ///< the page being written, and spare capacity
    std::size_t tail_size_ = 0;
};

} // namespace rowcall
