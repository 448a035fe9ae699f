#include "infer/draft_model.hpp"

#include <algorithm>
#include <map>
#include <ranges>

#include "loader/schema_loader.hpp"

namespace rowcall {

Settings ColumnModel::get_settings() const {
    Settings settings = placement;
    const auto put_all = [&](const Settings& added) {
        for (const ConfigNode& setting : added) {
            put_setting(settings, setting);
        }
    };
    put_all(inferred.settings);
    if (inferred.choice && answer) {
        put_all(inferred.choice->options[*answer].settings);
    }
    put_all(links);
    if (find_setting(settings, "sign") != nullptr) {
        std::erase_if(settings,
                      [](const ConfigNode& setting) { return setting.key == "negative"; });
    }
    // An absent marker must not count as a blank one, so `optional` does not replace `blank`.
    if ((allows_blanks && find_setting(settings, "fill_down") == nullptr) ||
        find_setting(settings, "blank_values") != nullptr) {
        settings.push_back(make_flag_setting("blank"));
    }
    if (is_optional()) {
        settings.push_back(make_flag_setting("optional"));
    }
    return settings;
}

Settings DraftModel::get_file_settings() const {
    Settings settings = file_settings;
    if (!skip_patterns.empty()) {
        settings.push_back(make_list_setting("skip", skip_patterns |
                                                         std::views::transform(&Pattern::source) |
                                                         std::ranges::to<std::vector>()));
    }
    return settings;
}

Schema DraftModel::load_schema() const {
    ConfigNode column_list = make_list_setting("column", {});
    for (const ColumnModel& column : columns) {
        Settings settings = column.get_settings();
        settings.push_back(make_text_setting("name", column.name));
        settings.push_back(make_text_setting("type", column.inferred.get_type_name()));
        if (column.inferred.choice && !column.answer) {
            for (const ConfigNode& setting : column.inferred.choice->options.front().settings) {
                put_setting(settings, setting);
            }
        }
        column_list.items.push_back(make_table_setting("column", std::move(settings)));
    }
    ConfigNode rule_list = make_list_setting("rule", {});
    for (const RuleModel& rule : rules) {
        if (rule.is_enabled) {
            rule_list.items.push_back(make_table_setting("rule", rule.settings));
            rule_list.items.back().items.push_back(make_text_setting("kind", rule.kind));
        }
    }
    return build_schema(make_table_setting("", {make_table_setting("file", get_file_settings()),
                                                column_list, rule_list}),
                        "the draft");
}

std::vector<std::vector<std::size_t>> DraftModel::group_questions() const {
    std::vector<std::vector<std::size_t>> groups;
    std::map<std::string, std::size_t> indexes_by_options;
    for (std::size_t index = 0; index < columns.size(); ++index) {
        if (const auto& choice = columns[index].inferred.choice) {
            std::string key = columns[index].inferred.get_type_name();
            for (const Choice::Option& option : choice->options) {
                key += format_setting_value(make_table_setting("", option.settings));
            }
            const std::size_t group =
                indexes_by_options.try_emplace(key, groups.size()).first->second;
            groups.resize(indexes_by_options.size());
            groups[group].push_back(index);
        }
    }
    return groups;
}

std::vector<std::string> DraftModel::get_warnings() const {
    const auto has_column = [&](bool (*is_type)(Type)) {
        return std::ranges::any_of(
            columns, [&](const ColumnModel& column) { return is_type(column.inferred.type); });
    };
    std::vector<std::string> warnings;
    if (!has_column(is_date) && !has_column(is_amount)) {
        warnings.emplace_back(
            "The draft has no date column and no amount column, so it checks very little. If the "
            "file has dates or amounts, specify --delimiter, --header-row or --sheet.");
    }
    if (std::ranges::contains(failures, FindingCode::bad_encoding, &ExpectedFailure::code)) {
        warnings.emplace_back(
            "Some cells cannot be decoded. Specify the file's encoding, such as --encoding "
            "windows-1252.");
    }
    return warnings;
}

} // namespace rowcall
