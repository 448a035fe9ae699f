// Compares a JSON report with what its case states.
#include <algorithm>
#include <set>

#include "support/case.hpp"

namespace rowcall::test {
namespace {

/// Tables may hold more keys than expected; lists and scalars must agree in full.
bool agrees(const ConfigNode& got, const ConfigNode& expected) {
    if (got.kind != expected.kind || got.value != expected.value) {
        return false;
    }
    if (expected.kind == ConfigNode::Kind::list) {
        return std::ranges::equal(got.items, expected.items, agrees);
    }
    return std::ranges::all_of(expected.items, [&](const ConfigNode& item) {
        const ConfigNode* found = got.find(item.key);
        const bool wants_null = item.kind == ConfigNode::Kind::text && item.value == "(null)";
        return found != nullptr ? agrees(*found, item) : wants_null;
    });
}

/// Besides the case's own figures, what holds for every report.
void verify_counts(const ConfigNode& test, const ConfigNode& report, bool accepted) {
    long long unaccounted = 0;
    for (const ConfigNode& part : report.get_required("lines").items) {
        unaccounted += (part.key == "total" ? 1 : -1) * std::stoll(part.value);
    }
    require(unaccounted == 0, "the line account to add up");
    const ConfigNode& in_file = report.get_required("rows").get_required("in_file");
    const ConfigNode& taken = report.get_required("rows").get_required("accepted");
    require(report.get_required("lines").get_required("rows").value == in_file.value,
            "a line for each row");
    require(taken.value == (accepted ? in_file.value : "0"), "all rows or none");
    require(report.get_required("verdict").value == (accepted ? "accepted" : "rejected"),
            "a verdict that fits the status");
    if (const ConfigNode* rows = test.find("rows")) {
        require(std::ranges::equal(std::vector{in_file, taken}, rows->items, agrees),
                "other row counts");
    }
}

void verify_findings(const ConfigNode& test, const ConfigNode& findings) {
    std::vector<ConfigNode> errors;
    std::set<std::string> warnings;
    for (const ConfigNode& finding : findings.items) {
        if (finding.get_required("severity").value == "error") {
            errors.push_back(finding);
        } else {
            warnings.insert(finding.get_required("code").value);
        }
    }
    if (const ConfigNode* expected = test.find("errors")) {
        require(std::ranges::equal(errors, expected->items, agrees), "other errors");
    }
    for (const ConfigNode& expected : get_items(test, "errors_include")) {
        require(std::ranges::any_of(errors, [&](const auto& e) { return agrees(e, expected); }),
                "a further error");
    }
    if (const ConfigNode* expected = test.find("warnings")) {
        const std::vector<std::string> codes = expected->texts();
        require(warnings == std::set(codes.begin(), codes.end()), "other warnings");
    }
}

} // namespace

void verify_report(const ConfigNode& test, const ConfigNode& report, bool accepted) {
    if (const ConfigNode* expected = test.find("report")) {
        require(agrees(report, *expected), "another report");
    }
    if (test.find("command") == nullptr) {
        verify_counts(test, report, accepted);
        verify_findings(test, report.get_required("findings"));
    }
}

} // namespace rowcall::test
