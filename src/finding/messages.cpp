#include <utility>

#include "finding/catalogue.hpp"
#include "value/digits.hpp"

namespace rowcall {
namespace {

std::string expand_template(std::string_view statement, bool plural, std::string_view expected) {
    std::string text;
    while (!statement.empty()) {
        std::size_t length = 1;
        if (statement.starts_with('[')) {
            const std::size_t bar = statement.find('|');
            length = statement.find(']') + 1;
            text +=
                plural ? statement.substr(bar + 1, length - bar - 2) : statement.substr(1, bar - 1);
        } else if (statement.starts_with("{}")) {
            length = 2;
            text += expected;
        } else {
            text += statement.front();
        }
        statement.remove_prefix(length);
    }
    return text;
}

} // namespace

const CodeEntry& get_entry(FindingCode code) {
    return get_catalogue()[std::to_underlying(code)];
}

std::string_view get_name(FindingCode code) {
    return get_entry(code).name;
}

std::string_view get_name(Severity severity) {
    return severity == Severity::error ? "error" : "warning";
}

std::string format_statement(FindingCode code, std::uint64_t count, std::string_view expected) {
    return format_integer(count) + " " +
           expand_template(get_entry(code).statement, count != 1, expected);
}

std::string format_sentence(FindingCode code, std::string_view expected) {
    return "The " + expand_template(get_entry(code).statement, false, expected) + ".";
}

} // namespace rowcall
