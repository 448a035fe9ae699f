#include "value/month_names.hpp"

#include <algorithm>
#include <ranges>

#include "text/text.hpp"

namespace rowcall {
namespace {

constexpr std::size_t english_list_count = 2;

/// Each language's names, abbreviated and in full. Polish and Russian dates use the genitive.
const std::vector<std::vector<std::string>>& get_month_lists() {
    static const auto lists = [] {
        constexpr std::string_view sources[] = {
            "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec",
            "January February March April May June July August September October November December",
            "Jan. Feb. Mar. Apr. May Jun. Jul. Aug. Sep. Oct. Nov. Dec.",
            "Jan Feb Mär Apr Mai Jun Jul Aug Sep Okt Nov Dez",
            "Jan Feb Mrz Apr Mai Jun Jul Aug Sep Okt Nov Dez",
            "Jan. Feb. März Apr. Mai Juni Juli Aug. Sept. Okt. Nov. Dez.",
            "Januar Februar März April Mai Juni Juli August September Oktober November Dezember",
            "Jänner Februar März April Mai Juni Juli August September Oktober November Dezember",
            "janv. févr. mars avr. mai juin juil. août sept. oct. nov. déc.",
            "janv févr mars avr mai juin juil août sept oct nov déc",
            "janvier février mars avril mai juin juillet août septembre octobre novembre décembre",
            "janvier fevrier mars avril mai juin juillet aout septembre octobre novembre decembre",
            "ene feb mar abr may jun jul ago sep oct nov dic",
            "ene. feb. mar. abr. may. jun. jul. ago. sept. oct. nov. dic.",
            "enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre "
            "diciembre",
            "gen feb mar apr mag giu lug ago set ott nov dic",
            "gennaio febbraio marzo aprile maggio giugno luglio agosto settembre ottobre novembre "
            "dicembre",
            "jan feb mrt apr mei jun jul aug sep okt nov dec",
            "jan. feb. mrt. apr. mei jun. jul. aug. sep. okt. nov. dec.",
            "januari februari maart april mei juni juli augustus september oktober november "
            "december",
            "jan fev mar abr mai jun jul ago set out nov dez",
            "jan. fev. mar. abr. mai. jun. jul. ago. set. out. nov. dez.",
            "janeiro fevereiro março abril maio junho julho agosto setembro outubro novembro "
            "dezembro",
            "sty lut mar kwi maj cze lip sie wrz paź lis gru",
            "stycznia lutego marca kwietnia maja czerwca lipca sierpnia września października "
            "listopada grudnia",
            "styczeń luty marzec kwiecień maj czerwiec lipiec sierpień wrzesień październik "
            "listopad grudzień",
            "янв фев мар апр май июн июл авг сен окт ноя дек",
            "янв. февр. мар. апр. мая июн. июл. авг. сент. окт. нояб. дек.",
            "января февраля марта апреля мая июня июля августа сентября октября ноября декабря",
            "январь февраль март апрель май июнь июль август сентябрь октябрь ноябрь декабрь",
            "ianuarie februarie martie aprilie mai iunie iulie august septembrie octombrie "
            "noiembrie decembrie",
            "ledna února března dubna května června července srpna září října listopadu prosince",
            "Ocak Şubat Mart Nisan Mayıs Haziran Temmuz Ağustos Eylül Ekim Kasım Aralık",
            "jan feb mar apr maj jun jul aug sep okt nov dec",
            "januari februari mars april maj juni juli augusti september oktober november december",
            "januar februar marts april maj juni juli august september oktober november december",
            "januar februar mars april mai juni juli august september oktober november desember"};
        std::vector<std::vector<std::string>> result;
        for (const std::string_view source : sources) {
            result.push_back(source | std::views::split(' ') |
                             std::ranges::to<std::vector<std::string>>());
        }
        return result;
    }();
    return lists;
}

} // namespace

std::optional<int> find_month(std::string_view word) {
    // Every prefix of three or more characters; 0 where months share it, as in "jui".
    static const auto months_by_prefix = [] {
        std::map<std::string, int> result;
        for (const std::vector<std::string>& list : get_month_lists()) {
            for (int month = 1; month <= 12; ++month) {
                for (std::string prefix = fold_name(list[static_cast<std::size_t>(month - 1)]);
                     count_characters(prefix) >= 3; prefix.pop_back()) {
                    int& entry = result.try_emplace(prefix, month).first->second;
                    entry = entry == month ? month : 0;
                }
            }
        }
        return result;
    }();
    word.remove_suffix(word.ends_with('.') ? 1 : 0);
    const auto found = months_by_prefix.find(fold_name(word));
    return found != months_by_prefix.end() && found->second != 0 ? std::optional(found->second)
                                                                 : std::nullopt;
}

std::vector<std::string> complete_month_names(const std::map<int, std::string>& spellings) {
    const auto& lists = get_month_lists();
    const auto is_listed = [](const std::vector<std::string>& list, const auto& spelling) {
        return fold_name(list[static_cast<std::size_t>(spelling.first - 1)]) ==
               fold_name(spelling.second);
    };
    const auto is_english = [&](const auto& spelling) {
        return fold_name(spelling.second) == "sept" ||
               std::ranges::any_of(lists | std::views::take(english_list_count),
                                   [&](const auto& list) { return is_listed(list, spelling); });
    };
    if (std::ranges::all_of(spellings, is_english)) {
        return {};
    }
    std::vector<std::string> names = *std::ranges::max_element(lists, {}, [&](const auto& list) {
        return std::ranges::count_if(
            spellings, [&](const auto& spelling) { return is_listed(list, spelling); });
    });
    for (const auto& [month, spelling] : spellings) {
        names[static_cast<std::size_t>(month - 1)] = spelling;
    }
    return names;
}

} // namespace rowcall
