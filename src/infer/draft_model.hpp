#pragma once

#include <optional>
#include <string>
#include <vector>

#include "infer/sample_file.hpp"
#include "rowcall/draft.hpp"
#include "schema/schema.hpp"

namespace rowcall {

/// A column of the draft, merged from all files.
struct ColumnModel {
    std::string name;
    Settings placement;
    ColumnEvidence evidence;
    std::vector<std::optional<std::size_t>> fields; ///< by file
    ColumnType inferred;
    bool allows_blanks = false;
    Settings links; ///< the keys that depend on other columns: `sign`, `currency`, `fill_down`
    std::vector<std::string> notes;
    std::optional<std::size_t> answer; ///< an index into the options of `inferred.choice`

    bool is_optional() const { return std::ranges::contains(fields, std::optional<std::size_t>()); }
    bool is_amount_column() const { return is_amount(inferred.type) && !is_optional(); }
    bool has_open_question() const { return inferred.choice && !answer; }
    /// Every key but `name` and `type`, without those that an open question decides.
    Settings get_settings() const;
};

struct RuleModel {
    std::string kind;
    Settings settings; ///< all keys but `kind`
    std::string description;
    bool is_enabled = true;
    /// The sample cannot show that the rule mostly holds, so it is dropped if the check breaks it.
    bool is_tentative = false;
};

/// The inferred schema, and the evidence for it.
struct DraftModel {
    std::vector<SampleFile> files;
    Conventions conventions;
    Settings file_settings;
    std::vector<Pattern> skip_patterns;
    std::vector<std::string> notes;
    std::vector<ColumnModel> columns;
    std::vector<RuleModel> rules;
    std::vector<ExpectedFailure> failures;

    /// The keys of `[file]`.
    Settings get_file_settings() const;
    /// Loads the enabled part of the model. An open question takes its first option. Throws an
    /// Error if the loader rejects it.
    Schema load_schema() const;
    /// The columns of each question, which all have the same options.
    std::vector<std::vector<std::size_t>> group_questions() const;
    /// What the user should know even without reading the draft.
    std::vector<std::string> get_warnings() const;
};

} // namespace rowcall
