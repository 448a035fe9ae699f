#include <algorithm>
#include <ranges>

#include "rowcall/builtin.hpp"

namespace rowcall {
namespace {

/// The title is the comment in the first line of `text`.
constexpr BuiltinSchema make_builtin_schema(std::string_view name, std::string_view text) {
    return {name, text.substr(0, text.find('\n')).substr(2), text};
}

constexpr BuiltinSchema builtin_schemas[] = {
#include "embedded/builtin_schemas.inc"
};

} // namespace

std::span<const BuiltinSchema> get_builtin_schemas() {
    return builtin_schemas;
}

std::vector<std::string> get_builtin_schema_names() {
    return builtin_schemas | std::views::transform(&BuiltinSchema::name) |
           std::ranges::to<std::vector<std::string>>();
}

const BuiltinSchema* find_builtin_schema(std::string_view name) {
    const auto* found = std::ranges::find(builtin_schemas, name, &BuiltinSchema::name);
    return found != std::end(builtin_schemas) ? found : nullptr;
}

} // namespace rowcall
