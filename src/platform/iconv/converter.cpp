#include "platform/converter.hpp"

#include <iconv.h>

#include <cerrno>
#include <cstring>

namespace rowcall::platform {
namespace {

class IconvConverter final : public Converter {
public:
    IconvConverter(iconv_t handle, const std::string& source_encoding)
        : handle_(handle),
          is_cp949_(::strcasestr(source_encoding.c_str(), "cp949") != nullptr ||
                    ::strcasecmp(source_encoding.c_str(), "uhc") == 0) {}
    IconvConverter(const IconvConverter&) = delete;
    IconvConverter& operator=(const IconvConverter&) = delete;
    ~IconvConverter() override { ::iconv_close(handle_); }

    ConversionStatus convert(std::string_view& input, std::span<char>& output,
                             bool /*at_end*/) override {
        if (input.empty()) { // iconv resets its state on a null input pointer
            return ConversionStatus::complete;
        }
        char* source = const_cast<char*>(input.data());
        std::size_t source_size = input.size();
        const bool has_stopped = call_iconv(&source, &source_size, output);
        const ConversionStatus status = !has_stopped      ? ConversionStatus::complete
                                        : errno == E2BIG  ? ConversionStatus::output_full
                                        : errno == EINVAL ? ConversionStatus::incomplete_input
                                                          : ConversionStatus::invalid_input;
        std::string_view consumed = input.substr(0, input.size() - source_size);
        if (is_cp949_ && status == ConversionStatus::invalid_input &&
            consumed.ends_with("\xA2\xE8")) {
            consumed.remove_suffix(2); // glibc reports this invalid pair only after consuming it
        }
        input.remove_prefix(consumed.size());
        return status;
    }

    void flush(std::span<char>& output) override { call_iconv(nullptr, nullptr, output); }

private:
    /// Returns whether iconv set errno.
    bool call_iconv(char** source, std::size_t* source_size, std::span<char>& output) {
        char* target = output.data();
        std::size_t capacity = output.size();
        const std::size_t result = ::iconv(handle_, source, source_size, &target, &capacity);
        output = output.last(capacity);
        return result == SIZE_MAX;
    }

    iconv_t handle_;
    bool is_cp949_;
};

} // namespace

std::unique_ptr<Converter> open_converter(const std::string& encoding,
                                          ConversionDirection direction) {
    const bool is_decoding = direction == ConversionDirection::to_utf8;
    const std::string source = is_decoding ? encoding : "UTF-8";
    iconv_t handle = ::iconv_open(is_decoding ? "UTF-8" : encoding.c_str(), source.c_str());
    return reinterpret_cast<std::intptr_t>(handle) == -1
               ? nullptr
               : std::make_unique<IconvConverter>(handle, source);
}

std::string_view describe_available_encodings() {
    return "`iconv -l` lists all";
}

} // namespace rowcall::platform
