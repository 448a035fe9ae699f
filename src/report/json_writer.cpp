#include "report/json_writer.hpp"

#include <fmt/format.h>
#include <rapidjson/writer.h>

#include "text/unicode.hpp"
#include "util/byte_buffer.hpp"

namespace rowcall {
namespace json_detail {

// NOLINTBEGIN(readability-identifier-naming): RapidJSON's concepts fix these names.

/// RapidJSON's output stream. It passes punctuation to `Put`, and all else to `PutUnsafe`.
struct JsonStream {
    using Ch = char;

    void Put(char punctuation) {
        buffer += punctuation;
        if (punctuation == ',' || punctuation == ':') {
            buffer += ' ';
        }
        if (buffer.size() >= flush_size) {
            Flush();
        }
    }

    void Flush() {
        output->write(buffer.view());
        buffer.clear();
    }

    static constexpr std::size_t flush_size = 64 << 10;
    Output* output;
    ByteBuffer buffer;
};

void PutUnsafe(JsonStream& stream, char c) {
    stream.buffer += c;
}

/// UTF-8, with an escape for each character that a terminal or an HTML parser would act on.
struct DisplaySafeUtf8 : rapidjson::UTF8<> {
    static void EncodeUnsafe(JsonStream& stream, unsigned code) {
        if (code == '<' ||
            (code >= 0x7F && code <= 0xFFFF && is_invisible(static_cast<std::int32_t>(code)))) {
            stream.buffer += fmt::format(R"(\u{:04x})", code);
        } else {
            UTF8::EncodeUnsafe(stream, code);
        }
    }
    static void Encode(JsonStream& stream, unsigned code) { EncodeUnsafe(stream, code); }
};

// NOLINTEND(readability-identifier-naming)

/// Whether `text` is printable ASCII that needs no escape. It has no branch, so it vectorises.
bool is_json_literal(std::string_view text) {
    unsigned char needs_escape = 0;
    for (const char c : text) {
        needs_escape |=
            static_cast<unsigned char>((static_cast<signed char>(c) < ' ') | (c == '"') |
                                       (c == '\\') | (c == '<') | (c == 0x7F));
    }
    return needs_escape == 0;
}

} // namespace json_detail

class JsonWriter::Implementation
    : public rapidjson::Writer<json_detail::JsonStream, rapidjson::UTF8<>,
                               json_detail::DisplaySafeUtf8> {
public:
    explicit Implementation(Output& output) : stream_{&output} { Reset(stream_); }

    /// Allows another top-level value after a complete one.
    Implementation& prepare_value() {
        if (IsComplete()) {
            Reset(stream_);
        }
        return *this;
    }

    void write_string(std::string_view text) {
        if (json_detail::is_json_literal(
                text)) { // copied whole; the library transcodes byte by byte
            Prefix(rapidjson::kStringType);
            ((stream_.buffer += '"') += text) += '"';
            EndValue(true);
        } else {
            const std::string valid = escape_invalid_bytes(text);
            String(valid.data(), static_cast<rapidjson::SizeType>(valid.size()));
        }
    }

private:
    json_detail::JsonStream stream_;
};

JsonWriter::JsonWriter(Output& output) : writer_(std::make_unique<Implementation>(output)) {}

JsonWriter::~JsonWriter() = default;

void JsonWriter::write_key(std::string_view key) {
    writer_->write_string(key);
}

void JsonWriter::write_value(std::nullopt_t) {
    writer_->Null();
}

void JsonWriter::write_value(std::string_view text) {
    writer_->write_string(text);
}

void JsonWriter::write_value(const Decimal& number) {
    number.overflowed() ? write_value(std::nullopt) : write_value(number.to_string());
}

void JsonWriter::write_value(const Group& group) {
    write_object([&] {
        write_member("rows", group.rows);
        write_member("totals", group.totals);
    });
}

void JsonWriter::write_bool(bool value) {
    writer_->Bool(value);
}

void JsonWriter::write_signed(std::int64_t number) {
    writer_->Int64(number);
}

void JsonWriter::write_unsigned(std::uint64_t number) {
    writer_->Uint64(number);
}

void JsonWriter::start_object() {
    writer_->prepare_value().StartObject();
}

void JsonWriter::end_object() {
    writer_->EndObject();
}

void JsonWriter::start_array() {
    writer_->prepare_value().StartArray();
}

void JsonWriter::end_array() {
    writer_->EndArray();
}

} // namespace rowcall
