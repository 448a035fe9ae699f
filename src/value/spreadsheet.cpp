#include "value/spreadsheet.hpp"

#include <algorithm>

#include "text/pattern.hpp"
#include "value/digits.hpp"

namespace rowcall {

bool is_spreadsheet_error(std::string_view text) {
    // Excel and Google Sheets in English; then Excel in German, Spanish, French, Italian, Dutch
    // and Portuguese.
    static constexpr std::string_view errors[] = {
        "#N/A",          "#REF!",    "#DIV/0!",  "#VALUE!",   "#NAME?",    "#NULL!",   "#NUM!",
        "#SPILL!",       "#CALC!",   "#FIELD!",  "#BLOCKED!", "#CONNECT!", "#BUSY!",   "#UNKNOWN!",
        "#GETTING_DATA", "#ERROR!",  "#NV",      "#BEZUG!",   "#WERT!",    "#ZAHL!",   "#N/D",
        "#¡REF!",        "#¡DIV/0!", "#¡VALOR!", "#¿NOMBRE?", "#¡NUM!",    "#VALEUR!", "#NOM?",
        "#NOMBRE!",      "#RIF!",    "#VALORE!", "#NOME?",    "#N/B",      "#VERW!",   "#WAARDE!",
        "#NAAM?",        "#DEEL/0!", "#VALOR!"};
    return text.starts_with('#') &&
           (std::ranges::find(errors, text) != std::end(errors) ||
            (text.size() >= 3 && text.find_first_not_of('#') == std::string_view::npos));
}

bool is_mangled_id(std::string_view text) {
    if (text.size() < 5 || !is_digit(text.front()) || text[text.size() - 3] != '+') {
        return false;
    }
    static const Pattern scientific(R"(\d([.,]\d+)?[Ee]\+\d\d)");
    return scientific.matches_whole(text);
}

bool is_formula(std::string_view text) {
    if (text.starts_with('=')) {
        return text.find_first_not_of('=') != std::string_view::npos;
    }
    if (!text.starts_with('+') && !text.starts_with('-') && !text.starts_with('@')) {
        return false;
    }
    if (text.find_first_not_of("0123456789 .-", 1) == std::string_view::npos) {
        return false; // the usual case: a telephone number or an amount
    }
    // After a space the sign may be a bullet, as in "- VAT(20%)" or "- A1", so more must follow.
    static const Pattern code(
        R"((?s)^[-+@]+(?:)"
        R"((?:\(\s*)*[A-Za-z_][\w.]*\(|)"                                      // a function
        R"(\$?[A-Z]{1,3}\$?\d+(?:$|[-+*/^&:])|)"                               // a cell
        R"([\d.]+[+*^&][\w("']|)"                                              // arithmetic
        R"([\s(]*\(\s*[\d.]+\s*(?:[+*^&]\s*[\w("']|[-/]\s*[\d.]+\s*\)+$)|)"    // in brackets
        R"([\s(]*\$?[A-Z]{1,3}\$?\d+\s*[+*^&:]\s*\$?[A-Z]{0,3}\$?\d[^a-z]*$|)" // a cell and an
                                                                               // operand
        R"([\s(]*(?:[\pL\d_.\[\]]+|'[^']+')!\$?[A-Za-z]{1,3}\$?\d|)" // another sheet's cell
        R"([\s(]*(?:[A-Z][A-Z\d.]*\((?:"|\$?[A-Z]{1,3}\$?\d+:)|)" // a call with a string or range
        R"((?i:SUM(?:IFS?|PRODUCT)?|SUBTOTAL|AVERAGE|COUNT(?:A|IFS?)?|IF(?:S|ERROR)?|ROUND|MIN|MAX|ABS|[VHX]?LOOKUP|)"
        R"(INDEX|INDIRECT|CONCAT(?:ENATE)?|CHAR|HYPERLINK|WEBSERVICE|IMPORT(?:XML|DATA|HTML|RANGE)|DDE|)"
        R"(NOW|TODAY)\([^a-z])|)"                                 // a common function
        R"(.*\|.*![A-Za-z]*\d|[\d.]*[-+*/&][A-Za-z_][\w.]*\())"); // a command
    return code.occurs_in(text);
}

std::string format_column_letters(std::size_t field) {
    const auto last = static_cast<char>('A' + field % 26);
    return field < 26 ? std::string{last} : format_column_letters(field / 26 - 1) + last;
}

} // namespace rowcall
