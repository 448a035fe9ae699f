#include "input/archive/decompression.hpp"

#include <zlib.h>

#include <algorithm>
#include <ranges>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "input/archive/zip_archive.hpp"
#include "table/limits.hpp"

namespace rowcall {
namespace {

/// The state of zlib over a compressed stream.
class GzipInflater {
public:
    GzipInflater(const InputSource& input, std::string prefix)
        : input_(input), packed_(std::move(prefix)), packed_size_(packed_.size()) {
        constexpr int gzip_wrapper = 16;
        if (inflateInit2(&stream_, MAX_WBITS + gzip_wrapper) != Z_OK) {
            throw std::bad_alloc();
        }
        point_at_packed();
    }
    GzipInflater(const GzipInflater&) = delete;
    GzipInflater& operator=(const GzipInflater&) = delete;
    ~GzipInflater() { inflateEnd(&stream_); }

    std::size_t inflate_into(std::span<char> buffer) {
        stream_.next_out = reinterpret_cast<Bytef*>(buffer.data());
        stream_.avail_out = static_cast<uInt>(buffer.size());
        while (stream_.avail_out > 0 && (state_ == State::in_member || find_next_member())) {
            if (stream_.avail_in == 0) {
                refill();
            }
            const int status = inflate(&stream_, Z_NO_FLUSH);
            if (status == Z_STREAM_END) {
                state_ = State::after_member;
            } else if (status == Z_MEM_ERROR) {
                throw std::bad_alloc();
            } else if (status == Z_BUF_ERROR) {
                reject("it is cut short");
            } else if (status != Z_OK) {
                reject("its data is corrupt, or its checksum does not match");
            }
        }
        const std::size_t size = buffer.size() - stream_.avail_out;
        unpacked_size_ += size;
        verify_unpacked_size(unpacked_size_, input_.get_size().value_or(packed_size_));
        return size;
    }

private:
    enum class State : std::uint8_t { in_member, after_member, at_end };

    [[noreturn]] static void reject(std::string_view damage) {
        throw FatalInputError(
            FindingCode::not_a_table,
            fmt::format("The gzip file is damaged: {}. Download or export it again.", damage));
    }

    void point_at_packed() {
        stream_.next_in = reinterpret_cast<Bytef*>(packed_.data());
        stream_.avail_in = static_cast<uInt>(packed_.size());
    }

    /// Returns false at the end of the input.
    bool refill() {
        constexpr std::size_t capacity = 128 << 10;
        packed_.resize(capacity);
        packed_.resize(input_.read_at(packed_size_, packed_));
        packed_size_ += packed_.size();
        point_at_packed();
        return !packed_.empty();
    }

    /// Skips the NUL padding that tape blocks leave.
    bool find_next_member() {
        while (state_ == State::after_member) {
            if (stream_.avail_in == 0 && !refill()) {
                state_ = State::at_end;
            } else if (*stream_.next_in == 0) {
                ++stream_.next_in;
                --stream_.avail_in;
            } else if (*stream_.next_in == static_cast<Bytef>(gzip_signature.front())) {
                inflateReset(&stream_);
                state_ = State::in_member;
            } else {
                reject("other data follows the compressed data");
            }
        }
        return state_ == State::in_member;
    }

    const InputSource& input_;
    std::string packed_;
    std::uint64_t packed_size_; ///< read so far
    std::uint64_t unpacked_size_ = 0;
    z_stream stream_{};
    State state_ = State::in_member;
};

class GzipInput : public InputSource {
public:
    GzipInput(InputPtr input, std::string prefix)
        : input_(std::move(input)), inflater_(*input_, std::move(prefix)) {}

    const std::string& get_name() const override { return input_->get_name(); }
    std::optional<std::uint64_t> get_size() const override { return std::nullopt; }
    std::size_t read_at(std::uint64_t /*offset*/, std::span<char> buffer) const override {
        return inflater_.inflate_into(buffer);
    }
    void verify_unchanged() const override { input_->verify_unchanged(); }

private:
    InputPtr input_;
    mutable GzipInflater inflater_;
};

bool is_file_manager_metadata(std::string_view key) {
    const std::string_view file_name = key.substr(key.rfind('/') + 1);
    return file_name.starts_with("._") || file_name == ".ds_store" || file_name == "thumbs.db" ||
           file_name == "desktop.ini";
}

} // namespace

InputPtr open_gzip(InputPtr input, std::string prefix) {
    return std::make_shared<GzipInput>(std::move(input), std::move(prefix));
}

InputPtr open_only_zip_entry(const InputPtr& input) {
    const ZipArchive archive(input);
    auto files = archive.entries() | std::views::filter([](const auto& entry) {
                     return !is_file_manager_metadata(entry.first);
                 });
    if (std::ranges::distance(files) != 1) {
        return nullptr;
    }
    const ZipArchive::Entry& entry = files.front().second;
    verify_unpacked_size(entry.size, *input->get_size());
    return archive.open(entry);
}

void verify_unpacked_size(std::uint64_t unpacked_size, std::uint64_t packed_size) {
    constexpr std::uint64_t max_ratio = 200;
    if (unpacked_size > max_unpacked_size && unpacked_size > packed_size * max_ratio) {
        throw FatalInputError(FindingCode::too_large,
                              "The file unpacks to more than 4 GiB and more than 200 times its "
                              "size. If you trust it, unpack it first.");
    }
}

} // namespace rowcall
