// The forms in which bad dates and numbers would be good ones. All that fit are named, never one
// chosen.
#include <algorithm>

#include <fmt/format.h>

#include "hints/hints.hpp"
#include "schema/toml_lines.hpp"
#include "text/text.hpp"
#include "text/unicode.hpp"
#include "value/common_formats.hpp"
#include "value/digits.hpp"

namespace rowcall {
namespace {

std::string format_line(const Column& column, const DateFormat& added) {
    std::vector<std::string> sources;
    for (const DateFormat& declared : column.format.dates) {
        if (declared.has_time() == added.has_time() && !added.find_conflict(declared) &&
            !declared.find_conflict(added)) {
            sources.push_back(declared.source());
        }
    }
    sources.push_back(added.source());
    return format_toml_line("format", sources);
}

bool is_spreadsheet_style(const DateFormat& format) {
    return !format.source().starts_with("yy") &&
           format.source().find_first_of("-/.") != std::string::npos;
}

/// A serial number between 1954 and 2099. Others are more likely plain numbers.
std::optional<Day> parse_plausible_serial(std::string_view text) {
    const auto number = parse_plain_number(text);
    if (!number || *number < Decimal{20'000} || *number > Decimal{73'050}) {
        return std::nullopt;
    }
    return convert_serial_to_day(
        static_cast<std::int64_t>(number->units /
                                  powers_of_ten[static_cast<std::size_t>(number->scale)]),
        false);
}

/// The declared format with the signs, symbols and decimals that the cells were seen to need.
std::vector<NumberFormat> find_formats_reading_all(const Hint& hint, const Column& column) {
    NumberFormat widened = column.format.number;
    widened.scale.reset();
    std::vector<NumberFormat> formats = with_common_separators(widened);
    std::vector<int> decimals(formats.size());
    NumberAffixes affixes;
    KeySet shapes;
    ByteBuffer shape;
    hint.visit_values([&](std::string_view text) {
        shape.clear();
        append_digit_shape(shape, text);
        if (!shapes.insert(hash_key(shape.view()), true).second) {
            return true;
        }
        const bool is_new = affixes.add_example(text);
        for (std::size_t i = formats.size(); i-- > 0;) {
            if (is_new) {
                affixes.allow_in(formats[i]);
            }
            if (const auto number = parse_number(text, formats[i])) {
                decimals[i] = std::max(decimals[i], number->scale);
            } else {
                formats.erase(formats.begin() + static_cast<std::ptrdiff_t>(i));
                decimals.erase(decimals.begin() + static_cast<std::ptrdiff_t>(i));
            }
        }
        return !formats.empty();
    });
    std::vector<NumberFormat> fitting;
    for (std::size_t i = 0; i < formats.size(); ++i) {
        const auto declared = column.format.number.scale;
        formats[i].scale =
            declared ? std::optional(std::max(*declared, decimals[i])) : std::nullopt;
        // A group separator that no cell needs is no other reading, nor is an unused decimal
        // separator.
        const auto covers = [&](const NumberFormat& earlier) {
            return (earlier.decimal == formats[i].decimal || decimals[i] == 0) &&
                   earlier.scale == formats[i].scale &&
                   (earlier.grouping == formats[i].grouping || earlier.grouping.empty() ||
                    &earlier == fitting.data());
        };
        if (std::ranges::none_of(fitting, covers)) {
            fitting.push_back(formats[i]);
        }
    }
    return fitting;
}

} // namespace

void hint_date_formats(Hint& hint, const Column& column) {
    std::vector<const DateFormat*> formats;
    std::ranges::transform(get_common_date_formats(), std::back_inserter(formats),
                           [](const CommonDateFormat& common) { return &common.loose; });
    hint.visit_values([&](std::string_view text) {
        std::erase_if(formats, [&](const DateFormat* format) { return !format->parse(text); });
        return !formats.empty();
    });
    if (formats.empty()) {
        return;
    }
    std::vector<std::string> names;
    std::ranges::transform(formats, std::back_inserter(names), &DateFormat::source);
    const bool is_rewritten = hint.cause().count < hint.sources().result.rows.in_file ||
                              !column.format.dates.front().has_swappable_day_month();
    hint.add_line(
        fmt::format("{} as {}{}.{}", hint.format_subject("read"), join_list(names, "and as"),
                    formats.size() > 1 ? "; only the sender knows which is meant" : "",
                    is_rewritten && is_spreadsheet_style(*formats.front())
                        ? " A spreadsheet rewrites typed dates like this when it saves a CSV."
                        : ""));
    hint.add_line(fmt::format(
        "Format the column as text and type {} again, or put {} in the column's schema:",
        hint.cause().count == 1 ? "it" : "them",
        formats.size() > 1 ? "the right one of these" : "this"));
    if (formats.front()->has_time() && column.type() == Type::date) {
        hint.add_schema_line(R"(type = "datetime")");
    }
    for (const DateFormat* format : formats) {
        if (format != &get_common_date_formats().front().loose ||
            !format->has_time()) { // ISO 8601 is a datetime's default
            hint.add_schema_line(format_line(column, *format));
        }
    }
}

void hint_serial_numbers(Hint& hint) {
    const auto is_serial = [](const std::string& value) {
        return parse_plausible_serial(trim(value)).has_value();
    };
    if (const auto first = std::ranges::find_if(hint.sample(), is_serial);
        first != hint.sample().end() && hint.is_empty()) {
        hint.add_line(fmt::format(
            "{} looks like a spreadsheet's serial number for {}. Format the cells as "
            "dates, and save the file again.",
            quote_text(*first), format_iso_date(parse_plausible_serial(trim(*first)).value_or(0))));
    }
}

void hint_number_formats(Hint& hint, const Column& column) {
    std::vector<NumberFormat> formats = find_formats_reading_all(hint, column);
    std::erase(formats, column.format.number);
    for (std::size_t i = formats.size(); i-- > 0 && !column.format.number.negative.dr;) {
        if (formats[i].negative.dr) { // or CR may be the negative side
            formats.push_back(formats[i]);
            std::swap(formats.back().negative.dr, formats.back().negative.cr);
        }
    }
    if (formats.empty() || (column.sign && formats.front().negative != Negatives{})) {
        return;
    }
    const std::string_view example = trim(hint.sample().front());
    if (formats.size() == 1 && formats.front().decimal != column.format.number.decimal &&
        2 * hint.cause().count < hint.sources().result.rows.in_file) {
        hint.add_line(
            fmt::format("Most cells are in the declared form, so it is best to write these like "
                        "them: {} as {}.",
                        quote_text(example),
                        format_number(parse_number(example, formats.front()).value_or(Decimal{}),
                                      column.format.number)));
        hint.add_line(
            "Only if the whole column is to change its form, put this in the column's schema:");
    } else {
        hint.add_line(
            formats.size() == 1
                ? fmt::format("{} in another form. If that is what is meant, put this in the "
                              "column's schema:",
                              hint.format_subject("read"))
                : fmt::format(
                      "{} in {} ways, as different amounts. Ask which is meant, and put that "
                      "in the column's schema:",
                      hint.format_subject("read"), formats.size()));
    }
    for (const NumberFormat& format : formats) {
        if (formats.size() > 1) {
            hint.add_schema_line(fmt::format(
                "# if {} is {}", quote_text(example),
                parse_number(example, format).value_or(Decimal{}).reduce_scale().to_string()));
        }
        if ((column.type() == Type::integer && format.scale > 0) ||
            (format.exponent && column.type() != Type::decimal)) {
            hint.add_schema_line(R"(type = "decimal")");
        }
        std::ranges::for_each(format_number_keys(format, column.format.number),
                              [&](const std::string& line) { hint.add_schema_line(line); });
    }
}

} // namespace rowcall
