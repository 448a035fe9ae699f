#include "rowcall/draft.hpp"

#include "support/catch.hpp"
#include "support/support.hpp"

namespace rowcall::test {
namespace {

constexpr std::string_view ambiguous_statement =
    "Booked,Value,Amount,Balance\n"
    "01/02/2026,01/02/2026,5.00,105.00\n"
    "03/02/2026,03/02/2026,1.00,106.00\n"
    "04/02/2026,04/02/2026,2.00,108.00\n"
    "05/02/2026,05/02/2026,4.00,120.00\n";

Draft infer_draft(std::string_view text) {
    return Draft::infer({make_memory_input("in.csv", std::string(text))});
}

} // namespace

TEST_CASE("One answer settles all columns of a question") {
    Draft draft = infer_draft(ambiguous_statement);
    REQUIRE(draft.get_content().questions.size() == 1);
    const DraftQuestion question = draft.get_content().questions.front();
    CHECK(question.column_indexes == std::vector<std::size_t>{0, 1});
    CHECK(question.examples.at(0).cell == "A2");
    CHECK(question.options.at(1).label == "01/02/2026 is 2 January 2026");
    CHECK_THROWS_AS(check_text(draft.to_toml(), ambiguous_statement), Error);
    CHECK_THROWS_AS(draft.answer_question(0, 2), Error);

    draft.answer_question(0, 0);
    CHECK_FALSE(draft.has_open_questions());
    CHECK(check_text(draft.to_toml(), ambiguous_statement).rows.in_file == 4);
}

TEST_CASE("Disabling a rule removes it and its expected failure") {
    Draft draft = infer_draft(ambiguous_statement);
    draft.answer_question(0, 0);
    REQUIRE(draft.get_content().failures.size() == 1);
    CHECK(draft.get_content().failures.front().rule_index == 0);
    CHECK(draft.get_content().failures.front().examples.at(0).row == 5);

    draft.set_rule_enabled(0, false);
    draft.update_failures();
    CHECK(draft.get_content().failures.empty());
    CHECK(check_text(draft.to_toml(), ambiguous_statement).accepted);
}

TEST_CASE("A draft still loads after any change of type") {
    const std::string text =
        "Date,Side,Amount,Currency,Balance,Reference\n"
        "13.03.2026,D,\"1.200,00\",EUR,\"100,00\",A1\n"
        "14.03.2026,C,\"5,00\",EUR,\"105,00\",A2\n"
        "15.03.2026,C,\"7,00\",USD,\"7,00\",A3\n";
    for (const std::string& type : Draft::get_type_names()) {
        Draft draft = infer_draft(text);
        for (std::size_t index = 0; index < draft.get_content().columns.size(); ++index) {
            draft.set_column_type(index, type);
            INFO(draft.to_toml());
            CHECK(draft.get_content().columns[index].type == type);
            CHECK_NOTHROW(draft.update_failures());
        }
    }
}

TEST_CASE("A rule that needs the previous type is disabled") {
    Draft draft = infer_draft(ambiguous_statement);
    draft.set_column_type(3, "text");
    CHECK_FALSE(draft.get_content().rules.at(0).is_enabled);
    CHECK_THROWS_AS(draft.set_rule_enabled(0, true), Error);
    CHECK_THROWS_AS(draft.set_column_type(3, "colour"), Error);
}

TEST_CASE("A header that is not UTF-8 is an EncodingError") {
    CHECK_THROWS_AS(infer_draft("W\xE4hrung,Betrag\nEUR,1.00\n"), EncodingError);
}

} // namespace rowcall::test
