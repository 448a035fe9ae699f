#include "platform/converter.hpp"

#include <cctype>
#include <utility>

#include <utf8proc.h>

#include "platform/encoding_tables/table_codec.hpp"
#include "platform/encoding_tables/unicode_codec.hpp"

namespace rowcall::platform {
namespace {

struct Utf8Codec {
    static DecodedCharacter decode(std::string_view input, bool /*at_end*/) {
        utf8proc_int32_t code_point = 0;
        const utf8proc_ssize_t size =
            ::utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(input.data()),
                               std::ssize(input), &code_point);
        if (size < 0) {
            return {ConversionStatus::invalid_input};
        }
        return {.code_point = static_cast<char32_t>(code_point),
                .size = static_cast<std::size_t>(size)};
    }

    static std::size_t encode(char32_t code_point, char* output) {
        if (code_point < 0x80) {
            *output = static_cast<char>(code_point);
            return 1;
        }
        return static_cast<std::size_t>(
            ::utf8proc_encode_char(static_cast<utf8proc_int32_t>(code_point),
                                   reinterpret_cast<utf8proc_uint8_t*>(output)));
    }
};

template <class SourceCodec, class TargetCodec>
class CodecConverter final : public Converter {
public:
    CodecConverter(SourceCodec source, TargetCodec target)
        : source_(std::move(source)), target_(std::move(target)) {}

    ConversionStatus convert(std::string_view& input, std::span<char>& output,
                             bool at_end) override {
        while (!input.empty()) {
            if (output.size() < max_encoded_size) {
                return ConversionStatus::output_full;
            }
            const DecodedCharacter character = source_.decode(input, at_end);
            if (character.status != ConversionStatus::complete) {
                return character.status;
            }
            if (character.code_point != DecodedCharacter::none) {
                const std::size_t size = target_.encode(character.code_point, output.data());
                if (size == 0) {
                    return ConversionStatus::invalid_input;
                }
                output = output.subspan(size);
            }
            input.remove_prefix(character.size);
        }
        return ConversionStatus::complete;
    }

private:
    SourceCodec source_;
    TargetCodec target_;
};

template <class Codec>
std::unique_ptr<Converter> make_converter(std::optional<Codec> codec,
                                          ConversionDirection direction) {
    if (!codec) {
        return nullptr;
    }
    if (direction == ConversionDirection::to_utf8) {
        return std::make_unique<CodecConverter<Codec, Utf8Codec>>(std::move(*codec), Utf8Codec{});
    }
    return std::make_unique<CodecConverter<Utf8Codec, Codec>>(Utf8Codec{}, std::move(*codec));
}

} // namespace

std::unique_ptr<Converter> open_converter(const std::string& encoding,
                                          ConversionDirection direction) {
    std::string name; // as glibc normalizes it
    for (const unsigned char character : encoding) {
        if (std::isalnum(character) != 0 ||
            std::string_view("_-.,:").contains(static_cast<char>(character))) {
            name += static_cast<char>(std::toupper(character));
        }
    }
    auto converter = make_converter(UnicodeCodec::find(name), direction);
    return converter ? std::move(converter)
                     : make_converter(TableCodec::find(name, direction), direction);
}

std::string_view describe_available_encodings() {
    return "this build has the single-byte encodings, utf-16, utf-32, cp932, euc-jp, gb18030, gbk, "
           "big5, cp949 and euc-kr";
}

} // namespace rowcall::platform
