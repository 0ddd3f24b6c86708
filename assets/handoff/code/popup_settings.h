// What an artist tunes about popups, and what the game says about a hit. `popup_values.h` fills the settings in.
//
// Fields with no comment are the scene's keys, which Curtain Call's manual explains.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "geometry.h"

namespace curtaincall {

using Microseconds = std::int64_t;

inline Microseconds from_seconds(double seconds) { return std::llround(seconds * 1e6); }

enum Tier { kWhite, kYellow, kOrange, kCritical, kHeal, kTierCount };

// A tier has every field, and a rule only those that it changes. Colours and effects are in `popup_values.ush`.
struct Style {
    std::optional<std::string> text, prefix, suffix, icon, family, file, sheet, sheet_characters;
    std::optional<double> size, outline, letter_spacing, lifetime, rise, scatter, gravity;
    std::optional<int> priority;
    std::optional<Vec2> offset, area;
    // At even steps through a popup's life.
    std::optional<std::vector<float>> scale, opacity;
};

// A hit meets it by having any of the values in the column. `*` stands for any that is not empty.
struct Condition {
    std::string column;
    std::vector<std::string> values;
};

struct Rule {
    std::string name;
    std::vector<Condition> when;
    // Whether it is for each tier.
    std::vector<bool> tiers;
    Style style;
};

// A digit, a whole word or an icon in the atlas.
struct Glyph {
    std::string text;
    int index = 0;
    // In digit heights.
    float advance = 0;
};

struct Font {
    std::string family, file, sheet, sheet_characters;
    std::vector<Glyph> glyphs;
};

// A row of the table in `popup_values.ush`: a tier with some rules over it.
struct DrawnLook {
    int tier = 0;
    std::vector<int> rules;
    bool has_shadow = false, has_glow = false;
};

// What each kind of entity has of its own.
struct TargetSettings {
    std::int64_t enemy_type = 0;
    bool enable = true;
    float white_below = 0, orange_above = 0, text_scale = 0;
    double cull_distance = 0, merge_window = 0;
    int cap = 0;
    Vec2 offset{};
    std::optional<Vec2> area;
};

struct PopupSettings {
    std::string basis, number, size_mode;
    float shorten_from = 0, min_px = 0, max_px = 0, by_value = 0, ordinary_value = 1;
    bool merge_targets = false, spread = false, avoid_ui = false, keep_on_screen = false;
    bool hide_zero = false, stack = false, criticals_only = false, own_only = false;
    // These follow from the looks: the room that a stack leaves for its largest popup, and the longest life.
    float stack_size = 0, stack_line = 0;
    double longest_lifetime = 0;

    TargetSettings others, party;
    std::vector<TargetSettings> enemy_types;
    std::vector<Style> tiers;
    std::vector<Rule> rules;
    std::vector<Font> fonts;
    std::vector<Glyph> icons;
    std::vector<DrawnLook> drawn_looks;
};

struct Hit {
    // Hits must come in the order of their times.
    Microseconds time = 0;
    double amount = 0, max_health = 1;
    bool is_critical = false, is_heal = false;
    // Whether the local player dealt it.
    bool is_own = false;
    // Such as Miss. It is shown in place of the amount.
    std::string word;
    // Any numbers that tell entities apart.
    std::int64_t source = 0, target = 0;
    bool is_on_party = false;
    const TargetSettings* settings = nullptr;
    Vec3 location{};
    double target_radius = 0;
    // What rules ask about and texts quote, by the names that `popup_values.h` has for them.
    // `kind` is damage, heal or the word, and `side` is own, teammate or incoming.
    std::map<std::string, std::string> cells;

    std::string cell(const std::string& column) const {
        const auto found = cells.find(column);
        return found == cells.end() ? std::string() : found->second;
    }
};

}  // namespace curtaincall
