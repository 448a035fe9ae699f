#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "rowcall/error.hpp"
#include "rowcall/finding.hpp"
#include "rowcall/input_source.hpp"
#include "rowcall/run_options.hpp"
#include "rowcall/schema.hpp"

namespace rowcall {

/// An input is not UTF-8, and `ReadOptions::encoding` is unset or does not fit it.
class EncodingError : public Error {
public:
    using Error::Error;
};

/// One key of the schema, for display: `key` is "format" and `value` is `"dd/mm/yyyy"`.
struct DraftSetting {
    std::string key;
    std::string value; ///< in TOML syntax
};

/// A cell or line of an input file.
struct DraftExample {
    std::uint64_t row = 0; ///< 1-based; 0 if the finding has no row
    std::string cell;      ///< "B7"; empty for a whole line
    std::string text;      ///< valid UTF-8
    std::string detail;    ///< of a finding that explains its own case
};

/// An error that `check` reports for an input file under the drafted schema.
struct ExpectedFailure {
    std::string file;
    FindingCode code{};
    std::string message;
    std::uint64_t count = 0;
    std::vector<DraftExample> examples; ///< at most three
    std::optional<std::size_t> column_index;
    std::optional<std::size_t> rule_index;
};

struct DraftFile {
    std::string name;
    std::uint64_t row_count = 0;
    std::uint64_t header_row = 0; ///< 0 if there is no header
    std::uint64_t title_line_count = 0;
};

struct DraftColumn {
    std::string name;
    std::string type;                   ///< as in a schema: "text", "money"
    std::vector<DraftSetting> settings; ///< all keys but `name` and `type`
    std::vector<DraftExample> examples; ///< the first distinct values, at most three
    std::vector<std::string> notes;
};

/// An ambiguity that the files cannot resolve. The schema does not load until it has an answer.
struct DraftQuestion {
    struct Option {
        std::string label; ///< "03/02/2026 is 3 February 2026"
        std::vector<DraftSetting> settings;
    };

    std::string text;
    std::vector<std::size_t> column_indexes; ///< the columns that the answer applies to
    std::vector<DraftExample> examples;
    std::vector<Option> options;
    std::optional<std::size_t> answer; ///< an index into `options`
};

struct DraftRule {
    std::string kind;        ///< as in a schema: "running-balance"
    std::string description; ///< one sentence
    std::vector<DraftSetting> settings;
    bool is_enabled = true;
};

/// An inferred schema as data.
struct DraftContent {
    std::vector<DraftFile> files;
    std::vector<DraftSetting> file_settings;  ///< the `[file]` table
    std::vector<std::string> notes;           ///< about the layout and the `[file]` table
    std::vector<std::string> warnings;        ///< `init` also prints these to standard error
    std::vector<std::string> builtin_schemas; ///< those whose header the first file has
    std::vector<DraftColumn> columns;
    std::vector<DraftQuestion> questions;
    std::vector<DraftRule> rules;
    std::vector<ExpectedFailure> failures;
};

/// A schema inferred from example files, and the user's edits to it.
///
/// An edit reads no file. It invalidates references into `get_content()`, and leaves `failures`
/// as they were until `update_failures` is called. An index out of range throws Error.
class Draft {
public:
    /// Reads every row of `inputs`, which the draft retains. Throws Error if one has no table,
    /// and EncodingError if its header cannot be decoded. Undecodable rows are `failures`.
    static Draft infer(const std::vector<InputPtr>& inputs, const ReadOptions& options = {},
                       const RunOptions& run = {});
    /// The values that `set_column_type` accepts.
    static std::vector<std::string> get_type_names();

    Draft(Draft&&) noexcept;
    Draft& operator=(Draft&&) noexcept;
    ~Draft();

    const DraftContent& get_content() const;
    bool has_open_questions() const;

    void answer_question(std::size_t question_index, std::size_t option_index);
    /// Throws Error if the rule does not suit the current column types.
    void set_rule_enabled(std::size_t rule_index, bool is_enabled);
    /// Infers the column's format for `type`, which may add or remove a question, and disables the
    /// rules that need the previous type. Throws Error if `type` is unknown.
    void set_column_type(std::size_t column_index, std::string_view type);
    /// Checks the inputs against the current schema. An open question takes its first option.
    void update_failures(const RunOptions& run = {});

    /// The schema as commented TOML. An open question is a `choose` key.
    std::string to_toml() const;

private:
    struct State;

    explicit Draft(std::unique_ptr<State> state);

    std::unique_ptr<State> state_;
};

} // namespace rowcall
