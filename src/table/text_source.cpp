#include "table/text_source.hpp"

#include "text/transcoder.hpp"

namespace rowcall {
namespace {

class FileSource : public TextSource {
public:
    FileSource(InputPtr file, std::string start, const ProgressCallback& on_progress)
        : file_(std::move(file)),
          start_(std::move(start)),
          progress_(on_progress, file_->get_size().value_or(0)) {}

    bool read(std::uint64_t offset, std::size_t size, TextBuffer& into) override {
        const std::size_t got = into.append_with(size, [&](std::span<char> buffer) {
            if (is_random_access()) {
                return file_->read_at(offset, buffer);
            }
            const std::size_t known =
                offset < start_.size() ? start_.copy(buffer.data(), size, offset) : 0;
            return known + file_->read_at(offset + known, buffer.subspan(known));
        });
        progress_.add(got);
        return got == size;
    }

    bool is_random_access() const override { return file_->get_size().has_value(); }

private:
    InputPtr file_;
    std::string start_;
    ProgressCounter progress_;
};

class DecodedSource : public TextSource {
public:
    DecodedSource(std::unique_ptr<TextSource> bytes, const std::string& encoding)
        : bytes_(std::move(bytes)), decoder_(encoding) {}

    bool read(std::uint64_t offset, std::size_t size, TextBuffer& into) override {
        const bool more = bytes_->read(offset, size, undecoded_);
        std::string_view rest = undecoded_.view();
        const auto decode = [&](std::span<char> buffer) {
            return decoder_.decode(rest, !more, buffer);
        };
        while (into.append_with(rest.size() + rest.size() / 4 + Decoder::min_output_size, decode) >
               0) {
        }
        undecoded_.drop_front(undecoded_.size() - rest.size());
        return more;
    }

private:
    std::unique_ptr<TextSource> bytes_;
    Decoder decoder_;
    TextBuffer undecoded_;
};

} // namespace

std::unique_ptr<TextSource> make_file_source(InputPtr file, std::string start,
                                             const ProgressCallback& on_progress) {
    return std::make_unique<FileSource>(std::move(file), std::move(start), on_progress);
}

std::unique_ptr<TextSource> make_decoded_source(std::unique_ptr<TextSource> bytes,
                                                const std::string& encoding) {
    return std::make_unique<DecodedSource>(std::move(bytes), encoding);
}

} // namespace rowcall
