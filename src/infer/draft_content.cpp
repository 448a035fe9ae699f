#include "infer/draft_content.hpp"

#include <algorithm>
#include <ranges>

#include "text/unicode.hpp"
#include "value/spreadsheet.hpp"

namespace rowcall {
namespace {

std::vector<DraftSetting> make_draft_settings(const Settings& settings) {
    return settings | std::views::transform([](const ConfigNode& setting) {
               return DraftSetting{setting.key, format_setting_value(setting)};
           }) |
           std::ranges::to<std::vector>();
}

/// The first distinct values of `column`, in the first file that has it.
std::vector<DraftExample> find_column_examples(const DraftModel& model, const ColumnModel& column) {
    constexpr std::size_t max_example_count = 3;
    std::vector<DraftExample> examples;
    for (std::size_t file = 0; file < model.files.size() && examples.empty(); ++file) {
        const auto field = column.fields[file];
        for (const SampleLine& line : model.files[file].lines) {
            if (!field || examples.size() == max_example_count) {
                break;
            }
            std::string text = escape_invalid_bytes(line.get_text(*field));
            if (line.role == LineRole::data && !text.empty() &&
                !std::ranges::contains(examples, text, &DraftExample::text)) {
                examples.push_back({line.number,
                                    format_column_letters(*field) + std::to_string(line.number),
                                    std::move(text)});
            }
        }
    }
    return examples;
}

} // namespace

DraftContent make_draft_content(const DraftModel& model) {
    DraftContent content{.file_settings = make_draft_settings(model.get_file_settings()),
                         .notes = model.notes,
                         .warnings = model.get_warnings(),
                         .failures = model.failures};
    for (const SampleFile& file : model.files) {
        content.files.push_back(
            {file.name, file.count_rows(), file.layout.header_row, file.title_lines.size()});
    }
    for (const ColumnModel& column : model.columns) {
        content.columns.push_back({column.name, column.inferred.get_type_name(),
                                   make_draft_settings(column.get_settings()),
                                   find_column_examples(model, column), column.inferred.notes});
        content.columns.back().notes.append_range(column.notes);
    }
    for (const std::vector<std::size_t>& indexes : model.group_questions()) {
        const ColumnModel& column = model.columns[indexes.front()];
        const Choice choice = column.inferred.choice.value_or(Choice{});
        DraftQuestion question{.text = choice.question,
                               .column_indexes = indexes,
                               .examples = content.columns[indexes.front()].examples,
                               .answer = column.answer};
        for (const Choice::Option& option : choice.options) {
            question.options.push_back({option.label, make_draft_settings(option.settings)});
        }
        content.questions.push_back(std::move(question));
    }
    for (const RuleModel& rule : model.rules) {
        content.rules.push_back(
            {rule.kind, rule.description, make_draft_settings(rule.settings), rule.is_enabled});
    }
    return content;
}

} // namespace rowcall
