#include "input/archive/zip_archive.hpp"

#include <zip.h>

#include <algorithm>
#include <exception>
#include <mutex>
#include <utility>

#include <fmt/format.h>

#include "finding/pending_finding.hpp"
#include "text/text.hpp"

namespace rowcall {
namespace {

std::string normalize_entry_name(std::string_view name) {
    consume_prefix(name, "/");
    std::string key(name);
    std::ranges::transform(key, key.begin(),
                           [](char c) { return c == '\\' ? '/' : to_ascii_lower(c); });
    return key;
}

} // namespace

/// An InputSource as a libzip source. It is buffered, because libzip reads a few bytes at a time.
class BufferedZipSource {
public:
    explicit BufferedZipSource(InputPtr input)
        : input_(std::move(input)), size_(*input_->get_size()) {}

    const InputSource& input() const { return *input_; }

    /// An exception must not unwind through libzip, so it is stored for `rethrow_read_error`.
    static zip_int64_t run_command(void* self, void* data, zip_uint64_t size,
                                   zip_source_cmd_t command) {
        auto& source = *static_cast<BufferedZipSource*>(self);
        try {
            return source.dispatch_command(data, size, command);
        } catch (...) {
            source.read_error_ = std::current_exception();
            return -1;
        }
    }

    void rethrow_read_error() const {
        if (read_error_) {
            std::rethrow_exception(read_error_);
        }
    }

private:
    zip_int64_t dispatch_command(void* data, zip_uint64_t size, zip_source_cmd_t command) {
        switch (command) {
        case ZIP_SOURCE_OPEN: offset_ = 0; return 0;
        case ZIP_SOURCE_READ:
            return read_buffered({static_cast<char*>(data), static_cast<std::size_t>(size)});
        case ZIP_SOURCE_TELL: return static_cast<zip_int64_t>(offset_);
        case ZIP_SOURCE_SEEK: {
            const zip_int64_t offset =
                zip_source_seek_compute_offset(offset_, size_, data, size, &error_);
            offset_ = offset < 0 ? offset_ : static_cast<std::uint64_t>(offset);
            return offset < 0 ? -1 : 0;
        }
        case ZIP_SOURCE_STAT: {
            auto* status = static_cast<zip_stat_t*>(data);
            status->size = size_;
            status->valid |= ZIP_STAT_SIZE;
            return sizeof *status;
        }
        case ZIP_SOURCE_ERROR: return zip_error_to_data(&error_, data, size);
        case ZIP_SOURCE_SUPPORTS: return ZIP_SOURCE_SUPPORTS_SEEKABLE;
        default: return 0; // there is nothing to close or free
        }
    }

    zip_int64_t read_buffered(std::span<char> target) {
        constexpr std::size_t capacity = 64 << 10;
        if (offset_ < buffer_offset_ || offset_ - buffer_offset_ >= buffer_.size()) {
            buffer_.resize(capacity);
            buffer_.resize(input_->read_at(offset_, buffer_));
            buffer_offset_ = offset_;
        }
        const std::size_t count = buffer_.copy(target.data(), target.size(),
                                               static_cast<std::size_t>(offset_ - buffer_offset_));
        offset_ += count;
        return static_cast<zip_int64_t>(count);
    }

    InputPtr input_;
    std::uint64_t size_;
    std::uint64_t offset_ = 0;
    std::string buffer_;
    std::uint64_t buffer_offset_ = 0;
    zip_error_t error_{};
    std::exception_ptr read_error_;
};

class ZipArchive::Handle {
public:
    explicit Handle(InputPtr input) : source(std::move(input)) {
        zip_source_t* callbacks =
            zip_source_function_create(BufferedZipSource::run_command, &source, nullptr);
        if (callbacks == nullptr) {
            throw std::bad_alloc();
        }
        zip.reset(zip_open_from_source(callbacks, ZIP_RDONLY, nullptr));
        if (zip == nullptr) {
            zip_source_free(callbacks);
        }
        require(zip != nullptr, "it is cut short, or its list of contents is broken");
    }

    /// Throws unless `condition` holds. An I/O error is not damage, so it takes precedence.
    void require(bool condition, std::string_view damage) const {
        source.rethrow_read_error();
        if (!condition) {
            throw FatalInputError(
                FindingCode::not_a_table,
                fmt::format(
                    "The workbook or zip archive is damaged: {}. Download or export it again.",
                    damage));
        }
    }

    BufferedZipSource source;
    std::unique_ptr<zip_t, decltype(&zip_discard)> zip{nullptr, &zip_discard};
    std::mutex mutex; ///< for every libzip call
};

class ZipArchive::EntryStream : public InputSource {
public:
    EntryStream(std::shared_ptr<Handle> handle, const Entry& entry)
        : handle_(std::move(handle)), remaining_size_(entry.size) {
        const std::lock_guard lock(handle_->mutex);
        file_ = zip_fopen_index(handle_->zip.get(), entry.index, 0);
        if (file_ == nullptr &&
            zip_error_code_zip(zip_get_error(handle_->zip.get())) == ZIP_ER_COMPNOTSUPP) {
            throw FatalInputError(
                FindingCode::not_a_table,
                "This zip archive has an unsupported compression method. Unpack it first.");
        }
        handle_->require(file_ != nullptr, "one of its parts cannot be opened");
    }
    EntryStream(const EntryStream&) = delete;
    EntryStream& operator=(const EntryStream&) = delete;
    ~EntryStream() override {
        const std::lock_guard lock(handle_->mutex);
        zip_fclose(file_);
    }

    const std::string& get_name() const override { return handle_->source.input().get_name(); }
    std::optional<std::uint64_t> get_size() const override { return std::nullopt; }
    void verify_unchanged() const override { handle_->source.input().verify_unchanged(); }

    std::size_t read_at(std::uint64_t /*offset*/, std::span<char> buffer) const override {
        const std::lock_guard lock(handle_->mutex);
        std::size_t filled = 0;
        // After a short read, libzip reports a checksum error only with the next call.
        while (filled < buffer.size()) {
            const zip_int64_t count =
                zip_fread(file_, buffer.data() + filled, buffer.size() - filled);
            handle_->require(count >= 0,
                             "a part cannot be unpacked, or its checksum does not match");
            const auto size = static_cast<std::size_t>(count);
            handle_->require(size <= remaining_size_ && (size > 0 || remaining_size_ == 0),
                             "a part does not have its stated size");
            if (size == 0) {
                break;
            }
            remaining_size_ -= size;
            filled += size;
        }
        return filled;
    }

private:
    std::shared_ptr<Handle> handle_;
    zip_file_t* file_ = nullptr;
    mutable std::uint64_t remaining_size_;
};

ZipArchive::ZipArchive(InputPtr input) : handle_(std::make_shared<Handle>(std::move(input))) {
    const auto entry_count = static_cast<std::uint64_t>(zip_get_num_entries(handle_->zip.get(), 0));
    for (std::uint64_t index = 0; index < entry_count; ++index) {
        zip_stat_t status{};
        handle_->require(zip_stat_index(handle_->zip.get(), index, 0, &status) == 0,
                         "its list of contents is broken");
        if (status.encryption_method != ZIP_EM_NONE) {
            throw FatalInputError(
                FindingCode::not_a_table,
                "This is a zip archive that is encrypted with a password. Unpack it first.");
        }
        if (const std::string key = normalize_entry_name(status.name); !key.ends_with('/')) {
            handle_->require(entries_.emplace(key, Entry{status.name, index, status.size}).second,
                             "it has two parts of one name");
        }
    }
}

const ZipArchive::Entry* ZipArchive::find_entry(std::string_view name) const {
    const auto found = entries_.find(normalize_entry_name(name));
    return found == entries_.end() ? nullptr : &found->second;
}

InputPtr ZipArchive::open(const Entry& entry) const {
    return std::make_shared<EntryStream>(handle_, entry);
}

} // namespace rowcall
