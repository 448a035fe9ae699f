#include "rowcall/draft.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "infer/draft_content.hpp"
#include "infer/draft_verifier.hpp"
#include "infer/schema_inferrer.hpp"
#include "rowcall/builtin.hpp"
#include "rowcall/error.hpp"
#include "text/unicode.hpp"

namespace rowcall {
namespace {

void require_draft_index(std::string_view name, std::size_t index, std::size_t size) {
    if (index >= size) {
        throw Error(fmt::format("{} is {}, and must be less than {}", name, index, size));
    }
}

bool is_loadable(const DraftModel& model) {
    try {
        model.load_schema();
        return true;
    } catch (const Error&) {
        return false;
    }
}

/// Removes the `sign` and `currency` keys that involve the column at `index`.
void unlink_column(DraftModel& model, std::size_t index) {
    for (ColumnModel& column : model.columns) {
        std::erase_if(column.links, [&](const ConfigNode& link) {
            const ConfigNode* target = find_setting(link.items, "column");
            return &column == &model.columns[index]
                       ? link.key != "fill_down" && !is_amount(column.inferred.type)
                       : target != nullptr && target->value == model.columns[index].name;
        });
    }
}

} // namespace

struct Draft::State {
    DraftModel model;
    std::vector<std::string> builtin_schemas;
    DraftContent content;

    void update_content() {
        content = make_draft_content(model);
        content.builtin_schemas = builtin_schemas;
    }
};

Draft::Draft(std::unique_ptr<State> state) : state_(std::move(state)) {
    state_->update_content();
}
Draft::Draft(Draft&&) noexcept = default;
Draft& Draft::operator=(Draft&&) noexcept = default;
Draft::~Draft() = default;

Draft Draft::infer(const std::vector<InputPtr>& inputs, const ReadOptions& options,
                   const RunOptions& run) {
    FileOptions file;
    apply_overrides(options, file);
    auto state =
        std::make_unique<State>(State{infer_schema(inputs, file, make_execution_options(run))});
    state->builtin_schemas =
        find_matching_builtin_schemas(state->model.files.front().input, options);
    return Draft(std::move(state));
}

std::vector<std::string> Draft::get_type_names() {
    return {"text",    "integer", "decimal", "money",  "date", "datetime",
            "boolean", "iban",    "bic",     "vat-id", "gtin", "currency"};
}

const DraftContent& Draft::get_content() const {
    return state_->content;
}

bool Draft::has_open_questions() const {
    return std::ranges::any_of(state_->model.columns, &ColumnModel::has_open_question);
}

void Draft::answer_question(std::size_t question_index, std::size_t option_index) {
    require_draft_index("question_index", question_index, state_->content.questions.size());
    const DraftQuestion& question = state_->content.questions[question_index];
    require_draft_index("option_index", option_index, question.options.size());
    for (const std::size_t column_index : question.column_indexes) {
        state_->model.columns[column_index].answer = option_index;
    }
    state_->update_content();
}

void Draft::set_rule_enabled(std::size_t rule_index, bool is_enabled) {
    DraftModel& model = state_->model;
    require_draft_index("rule_index", rule_index, model.rules.size());
    model.rules[rule_index].is_enabled = is_enabled;
    if (is_enabled && !is_loadable(model)) {
        model.rules[rule_index].is_enabled = false;
        throw Error(fmt::format("the {} rule does not suit the types of its columns",
                                model.rules[rule_index].kind));
    }
    state_->update_content();
}

void Draft::set_column_type(std::size_t column_index, std::string_view type) {
    DraftModel& model = state_->model;
    require_draft_index("column_index", column_index, model.columns.size());
    if (!std::ranges::contains(get_type_names(), type)) {
        throw Error(fmt::format("{} is not a column type", quote_text(type)));
    }
    ColumnModel& column = model.columns[column_index];
    if (column.inferred.get_type_name() == type) {
        return;
    }
    column.inferred = infer_column_format(column.evidence, model.conventions, type);
    column.answer.reset();
    unlink_column(model, column_index);
    // The loader decides which rules still apply, one at a time.
    std::vector<bool> were_enabled;
    were_enabled.reserve(model.rules.size());
    for (RuleModel& rule : model.rules) {
        were_enabled.push_back(std::exchange(rule.is_enabled, false));
    }
    for (std::size_t index = 0; index < model.rules.size(); ++index) {
        model.rules[index].is_enabled = were_enabled[index];
        model.rules[index].is_enabled = were_enabled[index] && is_loadable(model);
    }
    state_->update_content();
}

void Draft::update_failures(const RunOptions& run) {
    check_draft(state_->model, make_execution_options(run));
    state_->update_content();
}

std::string Draft::to_toml() const {
    return format_draft(state_->content);
}

} // namespace rowcall
