// Any formula is refused or can be worked out, even on the largest numbers.
// Input: the formula.
#include "harness.hpp"
#include "loader/schema_loader.hpp"
#include "rowcall/error.hpp"
#include "rules/expression.hpp"
#include "rules/registry.hpp"

namespace rowcall::fuzz {
namespace {

constexpr std::string_view columns = R"(
column = [
  { name = "a", type = "integer", blank = true },
  { name = "b", type = "decimal" },
  { name = "c", type = "money" },
  { name = "d", type = "date", blank = true },
  { name = "e", type = "datetime" },
  { name = "f" },
]
)";

constexpr std::string_view rows = R"(a,b,c,d,e,f
2,0.5,1.00,2026-01-05,2026-01-05T09:30:00,x
,-0.0000000000000000000000000001,0,,1900-01-01T00:00:00.000000001+14:00,x
9999999999999999999999999999,-9999999999999999999999999999,0.01,2099-12-31,2099-12-31 23:59,x
bad,1,1,bad,2026-01-05T09:30:00Z,x
)";

} // namespace

void try_input(std::string_view input) {
    static const Schema schema = parse_schema(columns, "s.toml");
    const ConfigNode check{
        .kind = ConfigNode::Kind::text, .key = "check", .value = std::string(input)};
    try {
        const Comparison comparison(check, schema);
    } catch (const Error&) {
        return;
    }
    Schema with_rule = schema;
    with_rule.rules.push_back(parse_rule(
        schema,
        {.items = {{.kind = ConfigNode::Kind::text, .key = "kind", .value = "formula"}, check}}));
    const Plan plan(std::move(with_rule), {});
    require(format_report(plan, rows, {}).find(R"("rejected")") != std::string::npos,
            "no formula hides the bad row");
}

} // namespace rowcall::fuzz
