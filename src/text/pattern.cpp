#include "text/pattern.hpp"

#include <algorithm>
#include <array>
#include <stdexcept>

#include <re2/re2.h>

namespace rowcall {
namespace {

re2::StringPiece piece(std::string_view text) {
    return {text.data(), text.size()};
}

} // namespace

Pattern::Pattern(std::string source, const std::vector<std::string>& expressions)
    : source_(std::move(source)) {
    for (const std::string& expression : expressions) {
        compiled_.push_back(std::make_shared<RE2>(expression, RE2::Quiet));
        if (!compiled_.back()->ok()) {
            throw std::invalid_argument(compiled_.back()->error());
        }
    }
}

Pattern Pattern::clone_unshared() const {
    Pattern copy = *this;
    for (auto& expression : copy.compiled_) {
        expression = std::make_shared<RE2>(expression->pattern(), RE2::Quiet);
    }
    return copy;
}

// With `never_nl`, only \C can match an LF.
std::optional<Pattern> Pattern::make_line_list_pattern() const {
    RE2::Options options(RE2::Quiet);
    options.set_never_nl(true);
    options.set_never_capture(true);
    Pattern copy = *this;
    for (auto& expression : copy.compiled_) {
        const std::string source = expression->pattern();
        expression = std::make_shared<RE2>("(?m)(?:(?:" + source + ")$\\C)*", options);
        if (source.contains("\\C") || source.contains("\\Q") || !expression->ok()) {
            return std::nullopt;
        }
    }
    return copy;
}

int Pattern::group_count() const {
    return compiled_.front()->NumberOfCapturingGroups();
}

bool Pattern::matches_whole(std::string_view text) const {
    return std::ranges::all_of(compiled_, [&](const auto& expression) {
        return expression->Match(piece(text), 0, text.size(), RE2::ANCHOR_BOTH, nullptr, 0);
    });
}

bool Pattern::occurs_in(std::string_view text) const {
    return compiled_.front()->Match(piece(text), 0, text.size(), RE2::UNANCHORED, nullptr, 0);
}

std::optional<std::string_view> Pattern::capture(std::string_view text) const {
    std::array<re2::StringPiece, 2> groups;
    if (!compiled_.front()->Match(piece(text), 0, text.size(), RE2::UNANCHORED, groups.data(), 2)) {
        return std::nullopt;
    }
    return std::string_view(groups[1].data(), groups[1].size());
}

std::string Pattern::literal(std::string_view text) {
    // RE2::QuoteMeta would also escape spaces and commas, which makes a hint hard to read.
    constexpr std::string_view special = R"(\.+*?()|[]{}^$)";
    std::string source;
    for (const char c : text) {
        if (special.contains(c)) {
            source += '\\';
        }
        source += c;
    }
    return source;
}

} // namespace rowcall
