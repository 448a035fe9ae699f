#include "schema/toml_lines.hpp"

#include <fmt/format.h>

#include "text/unicode.hpp"

namespace rowcall {

std::string format_toml_list(std::string_view key, std::span<const std::string> texts) {
    std::string items;
    for (const std::string& text : texts) {
        items += (items.empty() ? "" : ", ") + format_toml_string(text);
    }
    return fmt::format("{} = [{}]", key, items);
}

std::string format_toml_line(std::string_view key, std::span<const std::string> texts) {
    return texts.size() == 1 ? fmt::format("{} = {}", key, format_toml_string(texts.front()))
                             : format_toml_list(key, texts);
}

std::vector<std::string> format_number_keys(const NumberFormat& format, const NumberFormat& base) {
    std::vector<std::string> lines;
    const auto add = [&](bool differs, std::string line) {
        if (differs) {
            lines.push_back(std::move(line));
        }
    };
    std::vector<std::string> negatives;
    for (const auto& [name, flag] : negative_names) {
        if (format.negative.*flag) {
            negatives.emplace_back(name);
        }
    }
    add(format.decimal != base.decimal, "decimal = " + format_toml_string(format.decimal));
    add(format.grouping != base.grouping, "grouping = " + format_toml_string(format.grouping));
    add(format.indian_groups != base.indian_groups,
        fmt::format(R"(group_sizes = "{}")", format.indian_groups ? "indian" : "threes"));
    add(format.negative != base.negative, format_toml_line("negative", negatives));
    add(format.symbols != base.symbols, format_toml_line("symbol", format.symbols));
    add(format.scale && format.scale != base.scale,
        fmt::format("scale = {}", format.scale.value_or(0)));
    add(format.exponent && !base.exponent, "exponent = true");
    return lines;
}

} // namespace rowcall
