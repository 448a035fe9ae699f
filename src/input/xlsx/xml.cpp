#include "input/xlsx/xml.hpp"

#include <charconv>
#include <utility>

#include "table/limits.hpp"
#include "text/unicode.hpp"

namespace rowcall::xml {
namespace {

constexpr unsigned parse_options =
    pugi::parse_default | pugi::parse_ws_pcdata_single | pugi::parse_embed_pcdata;

/// The offset of `opener`, if the name of `name_size` bytes at `name_offset` is the local name of a
/// tag that starts with it.
std::optional<std::size_t> match_tag(std::string_view text, std::size_t name_offset,
                                     std::size_t name_size, std::string_view opener) {
    constexpr std::size_t max_prefix_size = 32;
    if (name_offset + name_size >= text.size() ||
        !std::string_view(" \t\r\n/>").contains(text[name_offset + name_size])) {
        return std::nullopt;
    }
    std::string_view before = text.substr(0, name_offset);
    if (before.ends_with(':')) {
        const std::size_t start = name_offset - std::min(name_offset, max_prefix_size);
        before = before.substr(0, start + before.substr(start).find_last_of("</> \"") + 1);
    }
    return before.ends_with(opener) ? std::optional(before.size() - opener.size()) : std::nullopt;
}

/// Searches for the byte `local_name[anchor]`, which should be rare in a sheet.
std::optional<std::size_t> find_tag(std::string_view text, std::string_view local_name,
                                    std::size_t anchor, std::string_view opener) {
    for (std::size_t offset = text.find(local_name[anchor], anchor);
         offset != std::string_view::npos; offset = text.find(local_name[anchor], offset + 1)) {
        if (text[offset - anchor] == local_name.front() &&
            text.substr(offset - anchor).starts_with(local_name)) {
            if (const auto tag = match_tag(text, offset - anchor, local_name.size(), opener)) {
                return tag;
            }
        }
    }
    return std::nullopt;
}

/// The code unit of the _xHHHH_ at the start of `text`.
std::optional<std::int32_t> parse_escape(std::string_view text) {
    std::uint16_t code = 0;
    const bool is_escape =
        text.size() >= 7 && text.starts_with("_x") && text[6] == '_' &&
        std::from_chars(text.data() + 2, text.data() + 6, code, 16).ptr == text.data() + 6;
    return is_escape ? std::optional<std::int32_t>(code) : std::nullopt;
}

void reject_doctype(std::string_view prolog) {
    if (prolog.contains("<!DOCTYPE")) {
        refuse_damaged("it has a document type declaration, which no workbook may have");
    }
}

bool load_text(pugi::xml_document& document, std::string_view text, unsigned options,
               pugi::xml_encoding encoding) {
    const pugi::xml_parse_result result =
        document.load_buffer(text.data(), text.size(), options, encoding);
    if (result.status == pugi::status_out_of_memory) {
        throw std::bad_alloc();
    }
    return result;
}

/// Resolves the mc:AlternateContent elements among the descendants of `parent`, down to `depth`.
void resolve_alternate_content(pugi::xml_node parent, int depth) {
    for (pugi::xml_node node = parent.first_child(); !node.empty() && depth > 0;) {
        resolve_alternate_content(node, depth - 1);
        const pugi::xml_node wrapper = std::exchange(node, node.next_sibling());
        if (is_named(wrapper.name(), "AlternateContent")) {
            const pugi::xml_node fallback = find_child(wrapper, "Fallback");
            const pugi::xml_node chosen =
                fallback.empty() ? find_child(wrapper, "Choice") : fallback;
            while (!parent.insert_move_before(chosen.first_child(), wrapper).empty()) {
            }
            parent.remove_child(wrapper);
        }
    }
}

} // namespace

pugi::xml_node find_child(pugi::xml_node parent, std::string_view local_name) {
    return parent.find_child(
        [&](pugi::xml_node node) { return is_named(node.name(), local_name); });
}

std::string_view get_attribute(pugi::xml_node element, std::string_view local_name) {
    return element
        .find_attribute(
            [&](pugi::xml_attribute found) { return is_named(found.name(), local_name); })
        .value();
}

std::string_view get_text(pugi::xml_node element, std::string& scratch) {
    if (element.first_child().empty()) {
        return element.value();
    }
    scratch = element.value();
    for (const pugi::xml_node part : element) {
        scratch += part.value();
    }
    return scratch;
}

void append_unescaped(std::string& out, std::string_view text) {
    for (std::size_t offset = text.find("_x"); offset != std::string_view::npos;
         offset = text.find("_x")) {
        out += text.substr(0, offset);
        text.remove_prefix(offset);
        const auto code = parse_escape(text);
        text.remove_prefix(code ? 7 : 1);
        const auto low = code && (*code & 0xFC00) == 0xD800 ? parse_escape(text) : std::nullopt;
        if (low && (*low & 0xFC00) == 0xDC00) {
            text.remove_prefix(7);
            append_utf8(out, 0x10000 + ((*code & 0x3FF) << 10) + (*low & 0x3FF));
        } else {
            append_utf8(out, code.value_or('_'));
        }
    }
    out += text;
}

void append_string(std::string& out, pugi::xml_node string) {
    std::string scratch;
    for (const pugi::xml_node part : string) {
        if (is_named(part.name(), "t")) {
            append_unescaped(out, get_text(part, scratch));
        } else if (is_named(part.name(), "r")) {
            append_unescaped(out, get_text(find_child(part, "t"), scratch));
        }
    }
}

pugi::xml_document parse_document(std::string_view text) {
    constexpr int max_depth = 8;
    reject_doctype(text);
    pugi::xml_document document;
    if (!load_text(document, text, parse_options, pugi::encoding_auto)) {
        refuse_damaged("one of its parts is not valid XML");
    }
    resolve_alternate_content(document, max_depth);
    return document;
}

bool parse_fragment(pugi::xml_document& document, std::string_view text, bool at_end) {
    // pugixml takes a NUL for the end, and overlooks a final "<" or partial entity.
    const std::size_t last = text.find_last_not_of(" \t\r\n");
    if (load_text(document, text, parse_options | pugi::parse_fragment, pugi::encoding_utf8) &&
        !text.contains('\0') && (last == std::string_view::npos || text[last] == '>')) {
        return true;
    }
    if (text.size() > max_row_size && !find_last_start_tag(text, "row") &&
        !find_last_start_tag(text, "si")) {
        refuse_long_row();
    }
    if (at_end || text.size() > max_row_size) {
        refuse_damaged("a sheet or its strings are not valid XML");
    }
    return false;
}

bool visit_elements(std::unique_ptr<TextSource> source, std::string_view parent_name,
                    std::string_view item_name, const std::function<bool(pugi::xml_node)>& visit) {
    BlockReader blocks(std::move(source), 64 << 10);
    TextBuffer text;
    for (bool has_more = enter_element(blocks, text, parent_name); has_more; blocks.extend(text)) {
        const auto end = find_end_tag(text.view(), parent_name);
        const std::size_t size =
            end ? *end : find_last_start_tag(text.view(), item_name).value_or(text.size());
        if (!end && blocks.ended()) {
            refuse_damaged("a sheet or its strings are cut short");
        }
        pugi::xml_document document;
        if (!parse_fragment(document, text.view().substr(0, size), blocks.ended())) {
            continue;
        }
        for (const pugi::xml_node item : document) {
            if (is_named(item.name(), item_name) && !visit(item)) {
                return false;
            }
        }
        text.drop_front(size);
        has_more = !end;
    }
    while (!blocks.ended()) { // for the checksum
        text.clear();
        blocks.extend(text);
    }
    return true;
}

bool enter_element(BlockReader& blocks, TextBuffer& text, std::string_view local_name) {
    for (;; blocks.extend(text)) {
        const auto tag = find_start_tag(text.view(), local_name);
        const std::size_t end = tag ? text.view().find('>', *tag) : std::string_view::npos;
        if (end != std::string_view::npos) {
            reject_doctype(text.view().substr(0, end));
            const bool has_content = text.view()[end - 1] != '/';
            text.drop_front(end + 1);
            return has_content;
        }
        if (text.size() > max_row_size) {
            refuse_long_row();
        }
        if (blocks.ended()) {
            refuse_damaged("a sheet or its strings have no content");
        }
    }
}

std::optional<std::size_t> find_start_tag(std::string_view text, std::string_view local_name) {
    return find_tag(text, local_name, 0, "<");
}

std::optional<std::size_t> find_last_start_tag(std::string_view text, std::string_view local_name) {
    for (std::size_t offset = text.rfind(local_name);
         offset != std::string_view::npos && offset > 0;
         offset = text.rfind(local_name, offset - 1)) {
        if (const auto tag = match_tag(text, offset, local_name.size(), "<"); tag > 0U) {
            return tag;
        }
    }
    return std::nullopt;
}

std::optional<std::size_t> find_end_tag(std::string_view text, std::string_view local_name) {
    return find_tag(text, local_name, 1, "</"); // the h of sheetData
}

} // namespace rowcall::xml
