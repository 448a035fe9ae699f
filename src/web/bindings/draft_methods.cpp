#include <algorithm>
#include <optional>
#include <ranges>
#include <string>
#include <vector>

#include "host.hpp"
#include "methods.hpp"
#include "rowcall/draft.hpp"
#include "rowcall/error.hpp"
#include "schema_input.hpp"

namespace rowcall::web {
namespace {

/// The last draft, so that an edit does not read the files again.
struct CachedDraft {
    int id;
    Draft draft;
    std::size_t applied_edit_count = 0;
};

std::optional<CachedDraft> cached_draft;

void apply_edit(const JsValue& edit, Draft& draft) {
    const std::string kind = get_string(edit, "kind");
    const auto index = edit["index"].as<std::size_t>();
    if (kind == "answer") {
        draft.answer_question(index, edit["option"].as<std::size_t>());
    } else if (kind == "rule") {
        draft.set_rule_enabled(index, edit["isEnabled"].as<bool>());
    } else {
        draft.set_column_type(index, get_string(edit, "type"));
    }
}

JsValue convert_settings(const std::vector<DraftSetting>& settings) {
    return make_array(settings, [](const DraftSetting& setting) {
        return escape_for_display(setting.key + " = " + setting.value);
    });
}

JsValue convert_examples(const std::vector<DraftExample>& examples) {
    return make_escaped_array(examples | std::views::transform(&DraftExample::text));
}

JsValue convert_column(const DraftColumn& column) {
    return make_object({{"name", escape_for_display(column.name)},
                        {"type", column.type},
                        {"settings", convert_settings(column.settings)},
                        {"samples", convert_examples(column.examples)},
                        {"notes", make_escaped_array(column.notes)}});
}

JsValue convert_question(const DraftQuestion& question, const DraftContent& content) {
    const auto get_column_name = [&](std::size_t index) {
        return escape_for_display(content.columns.at(index).name);
    };
    const auto convert_option = [](const DraftQuestion::Option& option) {
        return make_object({{"label", escape_for_display(option.label)},
                            {"settings", convert_settings(option.settings)}});
    };
    return make_object({{"text", escape_for_display(question.text)},
                        {"columns", make_array(question.column_indexes, get_column_name)},
                        {"samples", convert_examples(question.examples)},
                        {"options", make_array(question.options, convert_option)},
                        {"answer", question.answer}});
}

JsValue convert_rule(const DraftRule& rule) {
    return make_object(
        {{"description", escape_for_display(rule.description)}, {"isEnabled", rule.is_enabled}});
}

} // namespace

JsValue update_draft(const JsValue& input, const JsValue& host) {
    if (const int id = input["id"].as<int>(); !cached_draft || cached_draft->id != id) {
        cached_draft.reset();
        const std::vector<InputPtr> files = open_browser_files(host, input["files"]);
        const ReadOptions options = parse_read_options(input["readOptions"]);
        try {
            cached_draft.emplace(id, Draft::infer(files, options, make_run_options(host)));
        } catch (const EncodingError&) {
            return JsValue::null();
        }
    }
    Draft& draft = cached_draft->draft;
    if (get_string(input["readOptions"], "encoding").empty() &&
        std::ranges::contains(draft.get_content().failures, FindingCode::bad_encoding,
                              &ExpectedFailure::code)) {
        return JsValue::null();
    }

    std::optional<std::string> refusal;
    const std::vector<JsValue> edits = get_elements(input["edits"]);
    for (std::size_t& index = cached_draft->applied_edit_count; index < edits.size(); ++index) {
        try {
            refusal.reset();
            apply_edit(edits[index], draft);
        } catch (const Error& error) {
            refusal = error.what();
        }
    }

    const DraftContent& content = draft.get_content();
    std::vector<std::string> warnings = content.warnings;
    if (refusal) {
        warnings.push_back(*refusal);
    }
    const auto convert = [&](const DraftQuestion& question) {
        return convert_question(question, content);
    };
    return make_object({{"columns", make_array(content.columns, convert_column)},
                        {"rules", make_array(content.rules, convert_rule)},
                        {"questions", make_array(content.questions, convert)},
                        {"warnings", make_escaped_array(warnings)},
                        {"typeNames", Draft::get_type_names()},
                        {"matchingBuiltins", content.builtin_schemas},
                        {"text", draft.to_toml()}});
}

} // namespace rowcall::web
