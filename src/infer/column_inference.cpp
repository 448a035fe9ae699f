#include "infer/column_inference.hpp"

#include <algorithm>
#include <map>
#include <ranges>

#include <fmt/format.h>

#include "infer/line_patterns.hpp"
#include "infer/vocabulary.hpp"
#include "text/text.hpp"
#include "text/unicode.hpp"
#include "value/common_formats.hpp"
#include "value/currency.hpp"
#include "value/digits.hpp"

namespace rowcall {
namespace {

void merge_file_fields(DraftModel& model) {
    std::map<std::string, std::size_t> indexes_by_name;
    for (std::size_t file = 0; file < model.files.size(); ++file) {
        for (const SampleField& field : model.files[file].fields) {
            const auto [entry, is_new] =
                indexes_by_name.try_emplace(fold_name(field.name), model.columns.size());
            if (is_new) {
                model.columns.push_back({.name = field.name,
                                         .placement = field.placement,
                                         .evidence = {.header = field.evidence.header}});
            }
            ColumnModel& column = model.columns[entry->second];
            column.evidence.profile.merge(field.evidence.profile);
            column.evidence.values.append_range(field.evidence.values);
            column.fields.resize(model.files.size());
            column.fields[file] = field.field;
        }
    }
}

/// Adopts the grouping of figures beside the table, if the rows are all too small to show it.
void adopt_figure_grouping(const DraftModel& model, NumberFormat& format) {
    const SampleFile& file = model.files.front();
    for (const auto* lines : {&file.title_lines, &file.lines}) {
        for (const SampleLine& line : *lines) {
            for (std::size_t field = 0; !line.is_row() && field < line.texts.size(); ++field) {
                static const Pattern grouped(R"((\d{1,3}(?:[^\d\pL]\d{3})+[.,]\d\d)(?:\D|$))");
                const auto text = grouped.capture(line.texts[field]);
                for (const NumberFormat& other :
                     text ? with_common_separators({}) : std::vector<NumberFormat>()) {
                    if (format.grouping.empty() && other.decimal == format.decimal && text &&
                        parse_number(*text, other)) {
                        format.grouping = other.grouping;
                    }
                }
            }
        }
    }
}

std::optional<NumberFormat> find_number_convention(const DraftModel& model) {
    std::optional<NumberFormat> usual;
    for (const ColumnModel& column : model.columns) {
        const auto& format = column.inferred.number_format;
        if (!format || !column.inferred.shows_decimal_separator) {
            continue;
        }
        if (usual && usual->decimal != format->decimal) {
            return std::nullopt;
        }
        usual = usual.value_or(*format);
        if (usual->grouping.empty() || format->indian_groups) {
            usual->grouping = format->grouping;
            usual->indian_groups = format->indian_groups;
        }
        for (const auto& [name, flag] : negative_names) {
            usual->negative.*flag |= format->negative.*flag;
        }
    }
    // Chinese, Japanese and Korean write a decimal point, and commas between thousands.
    const bool has_east_asian_header =
        std::ranges::any_of(model.columns, [](const ColumnModel& column) {
            return std::ranges::any_of(column.evidence.header, [](unsigned char byte) {
                return byte >= 0xE3 && byte <= 0xED;
            });
        });
    if (!usual && has_east_asian_header) {
        usual = NumberFormat{.grouping = ","};
    }
    if (usual) {
        adopt_figure_grouping(model, *usual);
    }
    return usual;
}

Conventions find_conventions(const DraftModel& model) {
    Conventions conventions{.number_format = find_number_convention(model)};
    bool has_dates = false;
    bool has_amounts = false;
    for (const ColumnModel& column : model.columns) {
        const ColumnType& inferred = column.inferred;
        has_dates = has_dates || is_date(inferred.type);
        has_amounts =
            has_amounts || (is_amount(inferred.type) && column.evidence.count_values() > 0);
        if (!inferred.date_part.empty()) {
            conventions.date_parts.insert(inferred.date_part);
        }
        if (inferred.type == Type::date && !inferred.choice && conventions.date_settings.empty() &&
            find_setting(inferred.settings, "blank_values") == nullptr) {
            conventions.date_settings = inferred.settings;
        }
        if (inferred.identifier_type == "currency") {
            conventions.has_whole_amounts |=
                std::ranges::all_of(column.evidence.values, [](const std::string& code) {
                    const Currency* currency = find_currency(to_upper_case(code));
                    return currency != nullptr && currency->minor_units == 0;
                });
        }
    }
    conventions.lacks_amounts = has_dates && !has_amounts;
    const SampleFile& file = model.files.front();
    for (const SampleLine& line : file.title_lines) {
        if (!conventions.title_date) {
            conventions.title_date = LinePatternBuilder(file.layout).find_date(line);
        }
    }
    return conventions;
}

/// A rare gap in the only date or the only amount is an error. Any other gap is allowed.
void decide_blanks(const DraftModel& model, ColumnModel& column) {
    const ColumnProfile& profile = column.evidence.profile;
    const Type type = column.inferred.type;
    const bool is_essential =
        (is_date(type) || is_amount(type)) &&
        std::ranges::count_if(model.columns,
                              [&](const ColumnModel& other) {
                                  return is_date(type)
                                             ? is_date(other.inferred.type)
                                             : is_amount(other.inferred.type) &&
                                                   !has_term(other.evidence.header, Term::balance);
                              }) == 1 &&
        !has_term(column.evidence.header, Term::balance);
    column.allows_blanks = profile.blank_count > 0 &&
                           !(is_essential && 30 * profile.blank_count <= profile.filled_count);
    if (column.allows_blanks && profile.filled_count > 0 &&
        (is_essential || 10 * profile.blank_count <= profile.filled_count)) {
        column.notes.push_back(
            fmt::format("Empty in {} of {}. Delete blank if that is an error.",
                        format_integer(profile.blank_count),
                        format_count(profile.blank_count + profile.filled_count, "row")));
    }
    // A row has a debit or a credit, even if these files use only one side.
    const auto is_side = [](const ColumnModel& other) {
        return is_amount(other.inferred.type) && has_term(other.evidence.header, Term::debit) !=
                                                     has_term(other.evidence.header, Term::credit);
    };
    const bool has_sparse_side =
        is_side(column) && std::ranges::any_of(model.columns, [&](const ColumnModel& other) {
            return is_side(other) && other.evidence.profile.blank_count > 0;
        });
    column.allows_blanks =
        column.allows_blanks || has_sparse_side || (profile.filled_count == 0 && is_amount(type));
}

/// Two columns of one type that never occur in the same file may be one that was renamed.
void add_absence_notes(DraftModel& model) {
    for (auto column = model.columns.begin(); column != model.columns.end(); ++column) {
        std::vector<std::string> absent_from;
        for (std::size_t file = 0; file < model.files.size(); ++file) {
            if (!column->fields[file]) {
                absent_from.push_back(model.files[file].name);
            }
        }
        if (absent_from.empty()) {
            continue;
        }
        column->notes.push_back(fmt::format("Absent from {}.", join_list(absent_from, "and")));
        const auto renamed =
            std::find_if(column + 1, model.columns.end(), [&](const ColumnModel& other) {
                return other.inferred.type == column->inferred.type &&
                       std::ranges::equal(column->fields, other.fields,
                                          [](auto a, auto b) { return !a || !b; });
            });
        if (renamed != model.columns.end()) {
            column->notes.push_back(fmt::format(
                "If {} is this column renamed, delete that column and optional here, and add:",
                quote_text(renamed->name)));
            column->notes.push_back(
                fmt::format("aliases = [{}]", format_toml_string(renamed->name)));
        }
    }
}

} // namespace

void infer_columns(DraftModel& model) {
    merge_file_fields(model);
    // The first round finds what the columns prove alone, and the second applies that to the
    // others.
    for (ColumnModel& column : model.columns) {
        column.inferred = infer_column_type(column.evidence, {});
    }
    model.conventions = find_conventions(model);
    for (ColumnModel& column : model.columns) {
        if (column.inferred.identifier_type.empty()) {
            column.inferred = infer_column_type(column.evidence, model.conventions);
        }
    }
    for (ColumnModel& column : model.columns) {
        decide_blanks(model, column);
    }
    add_absence_notes(model);
}

} // namespace rowcall
