#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include <pugixml.hpp>

#include "table/block_reader.hpp"

// pugixml does the parsing; it never loads a DTD or an external entity. Large parts are parsed in
// fragments that end between two elements. Names are compared without their namespace prefixes.

namespace rowcall::xml {

/// Whether the `name` of an element or attribute is `local_name`, after any prefix.
inline bool is_named(const char* name, std::string_view local_name) {
    if (local_name.size() == 1 && name[0] == local_name[0] && name[1] == '\0') {
        return true;
    }
    std::size_t size = 0;
    for (const char* cursor = name; *cursor != '\0'; ++cursor, ++size) {
        if (*cursor == ':') {
            name = cursor + 1;
            size = SIZE_MAX;
        }
    }
    return std::string_view(name, size) == local_name;
}

inline bool is_true(std::string_view boolean) {
    return boolean == "1" || boolean == "true";
}

pugi::xml_node find_child(pugi::xml_node parent, std::string_view local_name);
/// Empty if `element` has no such attribute.
std::string_view get_attribute(pugi::xml_node element, std::string_view local_name);
/// The text of `element`. `scratch` is used only if that has several nodes.
std::string_view get_text(pugi::xml_node element, std::string& scratch);
/// Appends `text` with each escape such as _x000D_ replaced by its character.
void append_unescaped(std::string& out, std::string_view text);
/// Appends the text of a shared or inline `string`, without its phonetic runs.
void append_string(std::string& out, pugi::xml_node string);

/// Parses a whole part, with each mc:AlternateContent replaced by its fallback. Throws a
/// FatalInputError if `text` is not XML.
pugi::xml_document parse_document(std::string_view text);
/// Parses a sequence of elements, and returns whether it was complete. Throws a FatalInputError if
/// it was not, and cannot become so within the row size limit.
bool parse_fragment(pugi::xml_document& document, std::string_view text, bool at_end);
/// Streams the `item_name` children of the element `parent_name` to `visit`. Returns false as soon
/// as `visit` does.
bool visit_elements(std::unique_ptr<TextSource> source, std::string_view parent_name,
                    std::string_view item_name, const std::function<bool(pugi::xml_node)>& visit);

/// Reads through the start tag `local_name`, and drops that much from `text`. Returns whether the
/// element has content.
bool enter_element(BlockReader& blocks, TextBuffer& text, std::string_view local_name);

// Each returns the offset of the tag's "<".
std::optional<std::size_t> find_start_tag(std::string_view text, std::string_view local_name);
/// A tag at offset 0 does not count.
std::optional<std::size_t> find_last_start_tag(std::string_view text, std::string_view local_name);
std::optional<std::size_t> find_end_tag(std::string_view text, std::string_view local_name);

} // namespace rowcall::xml
