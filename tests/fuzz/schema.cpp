// Any text is a schema or an Error, and nothing else.
// Input: TOML, or a Table Schema if it starts with a brace.
#include "harness.hpp"
#include "loader/schema_loader.hpp"
#include "rowcall/error.hpp"
#include "rules/registry.hpp"

void rowcall::fuzz::try_input(std::string_view input) {
    // No Plan is made, because it would open whatever file a `lookup` names.
    const Baseline empty_baseline;
    try {
        const Schema schema =
            parse_schema(input, input.starts_with('{') ? "s.json" : "s.toml", open_no_file);
        require(!schema.columns.empty(), "a schema has a column");
        int number = 0;
        for (const RuleSpec& rule : schema.rules) {
            require(rule.make_rule({schema, rule, number++, &empty_baseline}) != nullptr,
                    "a rule that was read can be made");
        }
    } catch (const Error& error) {
        require(*error.what() != '\0', "a refusal has a reason");
    }
}
