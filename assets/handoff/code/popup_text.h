// From a hit to what its popup says: its tier, its rules, its number and its glyphs. Text is UTF-8.
#pragma once

#include <algorithm>
#include <cstdio>

#include "popup_settings.h"

namespace curtaincall {

// The measure is rounded to a float just once, so that a hit exactly on a threshold equals it.
inline Tier tier_of(const PopupSettings& settings, const Hit& hit, double amount) {
    if (hit.is_heal) return kHeal;
    if (hit.is_critical) return kCritical;
    const float measure = static_cast<float>(settings.basis == "raw" ? amount : amount / hit.max_health);
    return measure < hit.settings->white_below ? kWhite : measure > hit.settings->orange_above ? kOrange : kYellow;
}

// One entry for each glyph. A shortened number is cut and not rounded, so 999,999 never claims to be 1000K.
inline std::vector<std::string> number_text(const PopupSettings& settings, float value) {
    struct Unit {
        size_t zeros;
        const char* letter;
    };
    static const std::vector<Unit> kShort{{12, "T"}, {9, "B"}, {6, "M"}, {3, "K"}};
    static const std::vector<Unit> kWan{{8, "\344\272\277"}, {4, "\344\270\207"}};

    const float whole = std::round(value);
    char buffer[64];
    std::snprintf(buffer, sizeof buffer, "%.0f", static_cast<double>(std::abs(whole)));
    const std::string digits = buffer;
    Unit unit{0, ""};
    if ((settings.number == "short" || settings.number == "wan") && std::abs(whole) >= settings.shorten_from) {
        const auto& units = settings.number == "short" ? kShort : kWan;
        const auto found = std::find_if(units.begin(), units.end(), [&](Unit it) { return digits.size() > it.zeros; });
        if (found != units.end()) unit = *found;
    }

    std::vector<std::string> text;
    if (whole < 0) text.emplace_back("-");
    const size_t count = digits.size() - unit.zeros;
    for (size_t place = 0; place < count; ++place) {
        if (settings.number == "grouped" && place > 0 && (count - place) % 3 == 0) text.emplace_back(",");
        text.push_back(digits.substr(place, 1));
    }
    if (unit.zeros == 0) return text;
    if (digits[count] != '0') text.insert(text.end(), {".", digits.substr(count, 1)});
    text.emplace_back(unit.letter);
    return text;
}

namespace words {

constexpr const char* kSpaces = " \t\r\n";

inline std::string trim_start(std::string text) { return text.erase(0, text.find_first_not_of(kSpaces)); }

inline std::string trim_end(std::string text) { return text.erase(text.find_last_not_of(kSpaces) + 1); }

// Only the letters A to Z lose their case.
inline std::string plain(std::string text) {
    for (char& letter : text) {
        if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
    }
    return trim_start(trim_end(text));
}

inline std::string shortened(const std::string& word) {
    constexpr size_t kMaxCharacters = 32;
    std::vector<size_t> starts;
    for (size_t place = 0; place < word.size(); ++place) {
        if ((word[place] & 0xc0) != 0x80) starts.push_back(place);
    }
    return starts.size() > kMaxCharacters ? word.substr(0, starts[kMaxCharacters - 1]) + "\342\200\246" : word;
}

// Plain text and the names in braces, by turns.
inline std::vector<std::string> parts_of(std::string text) {
    std::vector<std::string> parts;
    for (;;) {
        const size_t open = text.find('{');
        const size_t close = text.find('}', open);
        if (close == std::string::npos) break;
        parts.insert(parts.end(), {text.substr(0, open), text.substr(open + 1, close - open - 1)});
        text.erase(0, close + 1);
    }
    parts.push_back(text);
    return parts;
}

}  // namespace words

// The places of the rules that a hit matches, if its popup turns out to have a tier that they are for.
inline std::vector<int> matching_rules(const PopupSettings& settings, const Hit& hit) {
    const auto is_met = [&](const Condition& condition) {
        const std::string cell = hit.cell(condition.column);
        return std::any_of(condition.values.begin(), condition.values.end(), [&](const std::string& value) {
            return value == "*" ? !cell.empty() : words::plain(value) == words::plain(cell);
        });
    };
    std::vector<int> matching;
    for (size_t index = 0; index < settings.rules.size(); ++index) {
        const auto& when = settings.rules[index].when;
        if (std::all_of(when.begin(), when.end(), is_met)) matching.push_back(static_cast<int>(index));
    }
    return matching;
}

// Sizes multiply, and everything else is replaced.
inline void lay_over(Style& style, const Style& changes) {
    // An inherited file or sheet would win over the font that is chosen here.
    if (changes.family || changes.file) style.file = style.sheet = "";
    const auto take = [&](auto... fields) { ((style.*fields = changes.*fields ? changes.*fields : style.*fields), ...); };
    take(&Style::text, &Style::prefix, &Style::suffix, &Style::icon, &Style::family, &Style::file,
         &Style::sheet, &Style::sheet_characters, &Style::outline, &Style::letter_spacing, &Style::lifetime, &Style::rise,
         &Style::scatter, &Style::gravity, &Style::priority, &Style::offset, &Style::area, &Style::scale, &Style::opacity);
    *style.size *= changes.size.value_or(1);
}

// A tier's style under a hit's rules, with the words around its number.
struct Look {
    Tier tier = kWhite;
    std::vector<int> rules;
    Style style;
    std::string before, after;
    bool has_number = true;

    Look() = default;

    Look(const PopupSettings& settings, const Hit& hit, Tier own_tier) : tier(own_tier), style(settings.tiers[own_tier]) {
        for (int index : matching_rules(settings, hit)) {
            const Rule& rule = settings.rules[static_cast<size_t>(index)];
            if (!rule.tiers[tier]) continue;
            rules.push_back(index);
            lay_over(style, rule.style);
        }
        if (style.text->empty()) {
            before = hit.word;
            has_number = hit.word.empty();
        } else {
            fill_in_text(hit);
        }
        // A miss has no number, so its word takes the number's place.
        if (has_number && !hit.word.empty() && hit.amount == 0) {
            before += hit.word + after;
            has_number = false;
        }
        before = words::shortened(has_number ? before + *style.prefix : before);
        after = has_number ? words::shortened(*style.suffix + after) : "";
    }

    // The room between glyphs in digit heights, which also keeps one's outline off the next one's fill.
    float tracking() const { return static_cast<float>(std::max(*style.outline - 0.11, 0.0) + *style.letter_spacing); }

    // From left to right. A word that the atlas lacks is left out.
    std::vector<Glyph> glyphs(const PopupSettings& settings, float value) const {
        constexpr size_t kMaxGlyphs = 24;
        std::vector<Glyph> line;
        const auto add = [&](const std::vector<Glyph>& known, const std::string& text) {
            const auto found = std::find_if(known.begin(), known.end(), [&](const Glyph& it) { return it.text == text; });
            if (found != known.end() && line.size() < kMaxGlyphs) line.push_back(*found);
        };
        add(settings.icons, *style.icon);
        for (const Font& font : settings.fonts) {
            if (font.family != style.family || font.file != style.file || font.sheet != style.sheet) continue;
            if (font.sheet_characters != style.sheet_characters) continue;
            add(font.glyphs, before);
            if (has_number) {
                for (const std::string& digit : number_text(settings, value)) add(font.glyphs, digit);
            }
            add(font.glyphs, after);
        }
        return line;
    }

private:
    void fill_in_text(const Hit& hit) {
        has_number = false;
        const auto parts = words::parts_of(*style.text);
        for (size_t index = 0; index < parts.size(); ++index) {
            const bool is_column = index % 2 == 1;
            if (is_column && !has_number && parts[index] == "amount") {
                has_number = true;
            } else {
                (has_number ? after : before) += is_column ? hit.cell(parts[index]) : parts[index];
            }
        }
        before = words::trim_start(has_number ? before : words::trim_end(before));
        after = words::trim_end(after);
    }
};

// Hits add up only if this is the same for them, so that fire never adds to ice.
inline std::vector<std::string> kind_of_total(const PopupSettings& settings, const Hit& hit) {
    std::vector<std::string> kind{hit.is_heal ? "heal" : "", hit.word, !hit.word.empty() && hit.amount == 0 ? "bare" : ""};
    const auto add_quoted_cells = [&](const Style& style) {
        const auto parts = words::parts_of(style.text.value_or(""));
        for (size_t index = 1; index < parts.size(); index += 2) kind.push_back(hit.cell(parts[index]));
    };
    for (const Style& tier : settings.tiers) add_quoted_cells(tier);
    for (int index : matching_rules(settings, hit)) {
        kind.push_back(std::to_string(index));
        add_quoted_cells(settings.rules[static_cast<size_t>(index)].style);
    }
    return kind;
}

}  // namespace curtaincall
