#include "schema/write_obstacle.hpp"

#include <fmt/format.h>

namespace rowcall {

std::optional<std::string> find_write_obstacle(const Schema& destination) {
    const FileOptions& file = destination.file;
    if ((file.exact.title && !file.exact.title->empty()) || file.header_row.value_or(1) > 1) {
        return "title lines above its header, which cannot be derived from the rows";
    }
    for (const RuleSpec& rule : destination.rules) {
        if (rule.total_row_label || !rule.declared_lines.empty() || rule.baseline) {
            return fmt::format("a {} rule, which needs more than the rows", rule.kind);
        }
    }
    return std::nullopt;
}

} // namespace rowcall
