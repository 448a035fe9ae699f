// Prints a draft as commented TOML.
#include <algorithm>

#include <fmt/format.h>

#include "infer/draft_content.hpp"
#include "text/unicode.hpp"
#include "text/wrap.hpp"
#include "value/digits.hpp"

namespace rowcall {
namespace {

std::string format_comment(std::string_view text) {
    return wrap_text(escape_for_display(text), "# ");
}

std::string format_comments(std::span<const std::string> texts) {
    std::string comments;
    for (const std::string& text : texts) {
        comments += format_comment(text);
    }
    return comments;
}

std::string format_draft_settings(std::span<const DraftSetting> settings) {
    std::string lines;
    for (const DraftSetting& setting : settings) {
        lines += fmt::format("{} = {}\n", setting.key, setting.value);
    }
    return lines;
}

template <class Predicate>
std::string format_failures(const DraftContent& content, Predicate is_listed) {
    std::string comments;
    for (const ExpectedFailure& failure : content.failures) {
        if (!is_listed(failure)) {
            continue;
        }
        // "will fail" is searched for, so it is never wrapped.
        comments += fmt::format("# {} will fail: {} [{}]\n", escape_for_display(failure.file),
                                escape_for_display(failure.message), get_name(failure.code));
        for (const DraftExample& example : failure.examples) {
            std::string line = example.row != 0 ? fmt::format("  row {}", example.row) : "";
            for (const std::string& part :
                 {example.cell, example.text.empty() ? "" : quote_text(example.text),
                  escape_for_display(example.detail)}) {
                line += part.empty() ? "" : "  " + part;
            }
            comments += line.empty() ? "" : "# " + line + "\n";
        }
        comments += failure.count > failure.examples.size() ? "#   ...\n" : "";
    }
    return comments;
}

std::string format_question(const DraftQuestion& question) {
    std::string text = fmt::format(
        "choose = {}\n# No file passes until you delete the line above, and remove the # from the "
        "correct setting:\n",
        format_toml_string(question.text));
    for (const DraftQuestion::Option& option : question.options) {
        for (const DraftSetting& setting : option.settings) {
            const std::string comment = &setting == &option.settings.front()
                                            ? "if " + escape_for_display(option.label)
                                            : "and this";
            text += fmt::format("# {} = {}  # {}\n", setting.key, setting.value, comment);
        }
    }
    return text;
}

/// The open question that `[defaults]` can ask once for several date columns.
const DraftQuestion* find_shared_question(const DraftContent& content) {
    const auto found = std::ranges::find_if(content.questions, [&](const DraftQuestion& question) {
        return !question.answer && question.column_indexes.size() > 1 &&
               content.columns[question.column_indexes.front()].type == "date" &&
               std::ranges::all_of(question.options, [](const DraftQuestion::Option& option) {
                   return option.settings.size() == 1 && option.settings.front().key == "format";
               });
    });
    return found == content.questions.end() ? nullptr : &*found;
}

std::string format_draft_introduction(const DraftContent& content) {
    std::string text =
        "# A draft by rowcall init. It describes these files, including their mistakes, so review "
        "it.\n";
    for (const DraftFile& file : content.files) {
        text += fmt::format("#   {}: {}{}\n", escape_for_display(file.name),
                            format_count(file.row_count, "row"),
                            file.title_line_count > 0
                                ? fmt::format(", {} above the header",
                                              format_count(file.title_line_count, "title line"))
                                : "");
    }
    for (const std::string& name : content.builtin_schemas) {
        text += fmt::format(
            "# The header fits the built-in schema {0}. To check an upload: rowcall check FILE "
            "--schema {0}\n",
            name);
    }
    return text + format_comments(content.warnings) + format_comments(content.notes) +
           format_failures(content, [](const ExpectedFailure& failure) {
               return !failure.column_index && !failure.rule_index;
           });
}

} // namespace

std::string format_draft(const DraftContent& content) {
    std::string text = format_draft_introduction(content);
    if (!content.file_settings.empty()) {
        text += "\n[file]\n" + format_draft_settings(content.file_settings);
    }
    const DraftQuestion* shared_question = find_shared_question(content);
    if (shared_question != nullptr) {
        text += "\n[defaults]\n" + format_question(*shared_question);
    }
    for (std::size_t index = 0; index < content.columns.size(); ++index) {
        const DraftColumn& column = content.columns[index];
        text += fmt::format("\n[[column]]\nname = {}\n", format_toml_string(column.name));
        text += column.type != "text" ? fmt::format("type = \"{}\"\n", column.type) : "";
        text += format_draft_settings(column.settings);
        for (const DraftQuestion& question : content.questions) {
            if (!question.answer && &question != shared_question &&
                std::ranges::contains(question.column_indexes, index)) {
                text += format_question(question);
            }
        }
        text += format_comments(column.notes) +
                format_failures(content, [&](const ExpectedFailure& failure) {
                    return failure.column_index == index && !failure.rule_index;
                });
    }
    for (std::size_t index = 0; index < content.rules.size(); ++index) {
        if (const DraftRule& rule = content.rules[index]; rule.is_enabled) {
            text += fmt::format("\n{}[[rule]]\nkind = \"{}\"\n{}", format_comment(rule.description),
                                rule.kind, format_draft_settings(rule.settings));
            text += format_failures(content, [&](const ExpectedFailure& failure) {
                return failure.rule_index == index;
            });
        }
    }
    return text;
}

} // namespace rowcall
