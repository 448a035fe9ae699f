#include "value/key.hpp"

#include <bit>

#include "text/text.hpp"
#include "value/digits.hpp"

namespace rowcall {

void append_large_key(ByteBuffer& key, const Decimal& number) {
    const Decimal reduce_scale = number.reduce_scale();
    if (reduce_scale.units == static_cast<std::int32_t>(reduce_scale.units) &&
        reduce_scale.scale <= UINT8_MAX) {
        append_key(key, reduce_scale);
        return;
    }
    key.append_raw(large_number);
    key.append_raw(static_cast<std::int16_t>(reduce_scale.scale));
    key.append_raw(std::byteswap(static_cast<std::uint64_t>(reduce_scale.units >> 64)));
    key.append_raw(std::byteswap(static_cast<std::uint64_t>(reduce_scale.units)));
}

void append_long_key(ByteBuffer& key, std::string_view text) {
    std::string scratch;
    text = normalize_nfc(text, scratch);
    if (text.size() + 1 < long_text) {
        key.append_raw(static_cast<std::uint8_t>(text.size() + 1));
    } else {
        key.append_raw(long_text);
        key.append_raw(static_cast<std::uint32_t>(text.size()));
    }
    key += text;
}

KeyPart consume_key_part(std::string_view& key) {
    KeyPart part{.bytes = key};
    const auto tag = consume_raw<std::uint8_t>(key);
    if (tag == small_number) {
        const int scale = consume_raw<std::uint8_t>(key);
        part.number = {static_cast<std::int32_t>(std::byteswap(consume_raw<std::uint32_t>(key))),
                       scale};
    } else if (tag == large_number) {
        const int scale = consume_raw<std::int16_t>(key);
        const Int128 high =
            static_cast<std::int64_t>(std::byteswap(consume_raw<std::uint64_t>(key)));
        part.number = {high << 64 | std::byteswap(consume_raw<std::uint64_t>(key)), scale};
    } else if (tag != blank_key) {
        const std::size_t size = tag == long_text ? consume_raw<std::uint32_t>(key) : tag - 1U;
        part.text = key.substr(0, size);
        key.remove_prefix(size);
    }
    part.bytes.remove_suffix(key.size());
    return part;
}

std::vector<KeyPart> split_key(std::string_view key) {
    std::vector<KeyPart> parts;
    parts.reserve(8);
    while (!key.empty()) {
        parts.push_back(consume_key_part(key));
    }
    return parts;
}

} // namespace rowcall
