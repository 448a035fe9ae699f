#include "infer/vocabulary.hpp"

#include <algorithm>
#include <map>
#include <ranges>

#include "text/text.hpp"
#include "value/digits.hpp"

namespace rowcall {
namespace {

// Entries are separated by spaces. `_` joins a phrase, and `*` allows more letters at that end.
constexpr std::pair<Term, std::string_view> term_entries[] = {
    {Term::amount,
     "amount* amt *betrag* umsatz montant* importe* importo* *bedrag* montante monto* kwota* "
     "*belopp* *beløp* *beløb* summa *összeg* částka castka suma iznos tutar* ποσό сумма сума "
     "*金額* *金额* *금액* *入出金*"},
    {Term::weak_amount,
     "fee fees cost costs charge charges commission* tax taxes vat gst total subtotal net gross "
     "value payment payments paid interest proceeds discount salary wage wages revenue sales "
     "refund* tip tips shipping cash budget *gebühr* *kosten *steuer mwst ust netto brutto wert "
     "summe frais taxe tva valeur comisión comissão iva valor totale valore btw totaal waarde "
     "opłata prowizja wartość määrä комиссия *手数料* *手续费* *税額* *수수료*"},
    {Term::balance,
     "balance* bal *saldo* *kontostand* solde disponible zůstatek zostatok *egyenleg* bakiye "
     "υπόλοιπο остаток баланс залишок *残高* *余额* *餘額* *잔액* s_a_l_d_o likutis atlikums "
     "stanje"},
    {Term::debit,
     "debit* dr withdraw* paid_out money_out out outflow* spent expense* soll *belastung* "
     "lastschrift ausgang ausgabe* débit* debe cargo cargos retiro* retrait* dare uscite addebit* "
     "debet af obciążeni* winien ut uttag saída* дебет расход списание *支出* *出金* *支払* *引出* "
     "*借方* *提出* *출금*"},
    {Term::credit,
     "credit* cr deposit* paid_in money_in in inflow* received income haben gutschrift* eingang "
     "einnahme* crédit* haber abono* depósito* dépôt* ingreso* avere entrate accredit* kredit bij "
     "uznani* inn insättning entrada* кредит приход зачисление *收入* *入金* *預り* *預入* *貸方* "
     "*贷方* *存入* *입금*"},
    {Term::unit_value,
     "price* rate rates fx nav percent* per *preis *kurs prix cours taux precio tasa cambio prezzo "
     "*koers *prijs preço cotação cena *pris цена курс *単価* *单价* *价格* *レート*"},
    {Term::quantity,
     "quantity qty count units shares volume hours days stock weight nominal* *menge anzahl stück* "
     "quantité cantidad quantità aantal quantidade ilość antal antall количество *数量* *口数*"},
    {Term::identifier,
     "id ids no nr num number code codes key ref iban bic isin cusip sku ean gtin upc zip postcode "
     "postal seq sequence phone tel last4 digits mcc symbol year month period *nummer *nr "
     "*schlüssel blz "
     "*leitzahl plz n° nº numéro número numero código codice numer kod číslo *szám *száma *kódja "
     "*azonosító номер код *番号* *コード* *号 *碼 *码 *번호*"},
    {Term::account,
     "account* acct card portfolio iban wallet ledger gl *konto* karte depot compte carte cuenta "
     "tarjeta conto carta *rekening* portefeuille conta cartão rachun* účet účtu *számla* tili "
     "счет счёт *口座* *账户* *账号* *帳號* *科目* *계좌*"},
    {Term::reference,
     "id ref reference invoice sku serial receipt order cheque check slip *referenz* rechnung* "
     "référence facture referencia factura riferimento fattura referentie kenmerk volgnr "
     "referência faktura"},
    {Term::entry,
     "entry journal* voucher document* doc batch txn transaction trans je *beleg* buchung* pièce "
     "écriture ecriture asiento registrazione boekstuk* lançamento dokument* verifikat* проводка "
     "*伝票* *凭证*"},
    {Term::party,
     "description* name memo note* comment* detail* narrative narration text payee payer "
     "counterparty customer client supplier vendor merchant employee user product item *zweck "
     "*empfänger *text beschreibung kunde* lieferant* libellé nom concepto descripción descrizione "
     "omschrijving naam descrição opis описание"},
    {Term::category,
     "type status category method description name unit country flag indicator *art typ tipo"},
    {Term::date,
     "date dated day posted created timestamp dt *datum *tag valuta wertstellung buchung fecha "
     "data dato dag *dato *päivä* *dátum* tarih* ημερομηνία дата *日 *日付* *日期* *日時* *일자* "
     "*일시*"},
    {Term::time, "time hour *zeit heure hora ora tijd godzina czas время *時刻* *時間* *时间*"},
    {Term::currency,
     "currency ccy cur curr *währung* *waehrung* wkz devise monnaie monn divisa moneda valuta "
     "munt* "
     "moeda waluta měna *deviza* valuutta валюта *通貨* *币种* *幣別*"},
    {Term::sign_marker,
     "d_c c_d dc cd s_h sh dr_cr cr_dr drcr debit* credit* soll* haben* sign side direction "
     "indicator marker af_bij sens segno signo πρόσημο"},
    {Term::opening_balance,
     "opening_* beginning_balance starting_balance start_balance initial_balance previous_balance "
     "prior_balance old_balance brought_forward balance_forward b_f anfangssaldo* anfangsbestand* "
     "eröffnungssaldo* alter_kontostand letzter_kontostand alter_saldo *vortrag solde_initial "
     "ancien_solde solde_précédent solde_d_ouverture saldo_inicial saldo_anterior saldo_iniziale "
     "saldo_precedente beginsaldo vorig_saldo saldo_początkowe počáteční_zůstatek ingående_* "
     "likutis_pradžiai sākuma_atlikums algsaldo sold_initial sold_inițial alkusaldo nyitó_egyenleg "
     "inngående_* входящий_остаток остаток_на_начало *期首残高* *前月繰越* *前残* *期初余额*"},
    {Term::closing_balance,
     "closing_* ending_balance end_balance final_balance new_balance carried_forward c_f "
     "endsaldo* endbestand* schlusssaldo* neuer_kontostand neuer_saldo solde_final nouveau_solde "
     "solde_de_clôture saldo_final saldo_actual saldo_atual saldo_finale eindsaldo nieuw_saldo "
     "likutis_pabaigai beigu_atlikums lõppsaldo sold_final loppusaldo záró_egyenleg "
     "saldo_końcowe konečný_zůstatek utgående_* исходящий_остаток остаток_на_конец *期末残高* "
     "*次月繰越* *期末余额*"},
    {Term::row_count,
     "records rows lines count transactions entries anzahl datensätze buchungen nombre lignes "
     "registros righe aantal liczba записей *件数* *笔记录*"},
    {Term::placeholder,
     "pending processing reserved offen vorgemerkt en_attente pendiente pendente reserveret "
     "reservert reserverat"},
};

/// The entries of `term` as substrings of a text whose words have a space on each side.
const std::vector<std::string>& get_term_needles(Term term) {
    static const auto needles = [] {
        std::map<Term, std::vector<std::string>> result;
        for (const auto& [key, entries] : term_entries) {
            for (const auto entry : entries | std::views::split(' ')) {
                std::string needle = " " + std::ranges::to<std::string>(entry) + " ";
                std::ranges::replace(needle, '_', ' ');
                needle.erase(0, needle.starts_with(" *") ? 2 : 0);
                needle.resize(needle.size() - (needle.ends_with("* ") ? 2 : 0));
                result[key].push_back(std::move(needle));
            }
        }
        return result;
    }();
    return needles.at(term);
}

} // namespace

std::vector<std::string> split_words(std::string_view text) {
    const auto is_lower = [](char c) { return c >= 'a' && c <= 'z'; };
    std::string spaced;
    char previous = ' ';
    for (const char c : text) {
        const bool is_upper = c != to_ascii_lower(c);
        spaced += is_upper && is_lower(previous) ? " " : "";
        spaced +=
            is_upper || is_lower(c) || is_digit(c) || static_cast<signed char>(c) < 0 ? c : ' ';
        previous = c;
    }
    auto words =
        fold_name(spaced) | std::views::split(' ') | std::ranges::to<std::vector<std::string>>();
    std::erase(words, "");
    return words;
}

bool has_term(std::string_view text, Term term) {
    std::string padded = " ";
    for (const std::string& word : split_words(text)) {
        padded.append(word) += ' ';
    }
    return std::ranges::any_of(get_term_needles(term),
                               [&](const std::string& needle) { return padded.contains(needle); });
}

bool has_money_name(std::string_view name) {
    const auto has_any = [&](std::initializer_list<Term> terms) {
        return std::ranges::any_of(terms, [&](Term term) { return has_term(name, term); });
    };
    if (has_any({Term::amount, Term::balance})) {
        const std::vector<std::string> words = split_words(name);
        return !has_term(words.back(), Term::identifier) && !has_term(words.back(), Term::category);
    }
    return has_any({Term::weak_amount, Term::debit, Term::credit, Term::unit_value}) &&
           !has_any({Term::identifier, Term::account, Term::reference, Term::date, Term::category,
                     Term::quantity, Term::time});
}

bool has_identifier_name(std::string_view name) {
    // "No. of shares" counts something.
    return !has_money_name(name) && !has_term(name, Term::quantity) &&
           (name.contains('#') || has_term(name, Term::identifier) ||
            has_term(name, Term::account) || has_term(name, Term::reference) ||
            has_term(name, Term::entry));
}

} // namespace rowcall
