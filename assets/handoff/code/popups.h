// The live popups: filtering, merging, capping and spreading hits, and the sprites that draw them.
//
// Make one `Popups` from the `popup_settings()` of `popup_values.h`. Give it every hit, and draw its `sprites()`.
#pragma once

#include <iterator>

#include "popup_spread.h"

namespace curtaincall {

// One glyph, or its shadow or glow. `popups.ush` explains the four sets of numbers.
struct Sprite {
    Vec3 place{};
    std::array<float, 4> which{}, layout{}, sizing{}, chance{};
};

class Popups {
public:
    // The settings must outlive it.
    explicit Popups(const PopupSettings& settings) : settings_(settings), spreader_(settings) {}

    // Returns the popup that the hit opened or joined, if any. The pointer is good until the next call.
    const Popup* take(const Hit& hit, const View& view) {
        const std::uint32_t id = hit_count_++;
        // A total may reach any tier, so it is planned for with the longest life of them all.
        Microseconds ends = hit.time;
        bool has_number = false;
        for (int tier = 0; tier < kTierCount; ++tier) {
            const Look look(settings_, hit, static_cast<Tier>(tier));
            ends = std::max(ends, hit.time + from_seconds(*look.style.lifetime));
            has_number = has_number || look.has_number;
        }
        if (is_filtered(hit, has_number)) return nullptr;

        const bool is_by_source = settings_.merge_targets && !hit.is_on_party;
        Stack& stack = stacks_[{is_by_source, is_by_source ? hit.source : hit.target}];
        stack.ends = std::max(stack.ends, ends);
        const auto kind = kind_of_total(settings_, hit);
        const Microseconds window = from_seconds(hit.settings->merge_window);
        if (has_number && window > 0) {
            if (const auto total = stack.join(kind, hit.time, ends)) return add_to(*total, hit, ends, view);
        }

        const int max_lanes = settings_.stack && hit.settings->cap == 0 ? kMaxLanes : hit.settings->cap;
        const size_t lane = stack.choose_lane(hit.time, static_cast<size_t>(max_lanes));
        if (has_number) stack.totals[kind] = {{id, ends}, hit.time + window, lane};
        if (lane < stack.lanes.size()) {
            const Planned previous = std::exchange(stack.lanes[lane], Planned{id, ends});
            if (previous.ends > hit.time) {
                live_.erase(previous.id);
                spreader_.forget(previous.id);
            }
        } else if (max_lanes > 0) {
            stack.lanes.push_back({id, ends});
        }
        return is_culled(hit, view) ? nullptr : open(id, lane, hit, ends, view);
    }

    // Call it now and then, to let go of what has faded.
    void forget_until(Microseconds now) {
        for (auto it = live_.begin(); it != live_.end();) it = it->second.ends <= now ? live_.erase(it) : std::next(it);
        for (auto it = stacks_.begin(); it != stacks_.end();) it = it->second.ends <= now ? stacks_.erase(it) : std::next(it);
    }

    // In the order to draw them. They change only with `take` and `forget_until`, since the material moves them.
    std::vector<Sprite> sprites() const {
        std::vector<const Popup*> ordered;
        for (const auto& entry : live_) ordered.push_back(&entry.second.popup);
        const auto layer = [&](const Popup* it) { return std::make_pair(*it->look.style.priority, !(settings_.spread && it->is_crowded_out)); };
        std::stable_sort(ordered.begin(), ordered.end(), [&](const Popup* a, const Popup* b) { return layer(a) < layer(b); });
        std::vector<Sprite> all;
        for (const Popup* popup : ordered) add_sprites(*popup, all);
        return all;
    }

    // A look's row in `popup_values.ush`. For a set of rules that the export never met, it is the nearest there is.
    size_t row_of(const Look& look) const {
        size_t best = static_cast<size_t>(look.tier);
        for (size_t row = 0; row < settings_.drawn_looks.size(); ++row) {
            const DrawnLook& drawn = settings_.drawn_looks[row];
            const bool fits = drawn.tier == look.tier && std::includes(look.rules.begin(), look.rules.end(), drawn.rules.begin(), drawn.rules.end());
            if (fits && drawn.rules.size() > settings_.drawn_looks[best].rules.size()) best = row;
        }
        return best;
    }

private:
    static constexpr int kMaxLanes = 32;
    enum Part { kShadow, kGlow, kText };

    struct Planned {
        std::uint32_t id = 0;
        Microseconds ends = 0;
    };

    // A popup that later hits may join.
    struct Total {
        Planned popup;
        Microseconds open_until = 0;
        size_t lane = 0;
    };

    // The popups on one target. A lane is free again once its popup has ended.
    struct Stack {
        std::map<std::vector<std::string>, Total> totals;
        std::vector<Planned> lanes;
        Microseconds ends = std::numeric_limits<Microseconds>::min();

        std::optional<std::uint32_t> join(const std::vector<std::string>& kind, Microseconds time, Microseconds new_end) {
            const auto found = totals.find(kind);
            if (found == totals.end()) return {};
            Total& total = found->second;
            if (time > total.open_until || time >= total.popup.ends) return {};
            if (total.lane < lanes.size()) {
                if (lanes[total.lane].id != total.popup.id) return {};
                lanes[total.lane].ends = new_end;
            }
            total.popup.ends = new_end;
            return total.popup.id;
        }

        // The lowest free lane, or else a new one, or else the one whose popup ends soonest.
        size_t choose_lane(Microseconds time, size_t max_lanes) const {
            size_t soonest = 0;
            for (size_t lane = 0; lane < lanes.size(); ++lane) {
                if (lanes[lane].ends <= time) return lane;
                if (lanes[lane].ends < lanes[soonest].ends) soonest = lane;
            }
            return lanes.size() < max_lanes ? lanes.size() : soonest;
        }
    };

    struct Live {
        Popup popup;
        Microseconds ends = 0;
    };

    bool is_filtered(const Hit& hit, bool has_number) const {
        return !hit.settings->enable || (settings_.hide_zero && has_number && std::round(hit.amount) == 0) ||
               (settings_.criticals_only && (!hit.is_critical || hit.is_heal)) || (settings_.own_only && !hit.is_own);
    }

    static bool is_culled(const Hit& hit, const View& view) {
        const Vec3 offset = minus(hit.location, view.eye);
        const double limit = hit.settings->cull_distance;
        return limit > 0 && dot(offset, offset) > limit * limit;
    }

    const Popup* open(std::uint32_t id, size_t lane, const Hit& hit, Microseconds ends, const View& view) {
        live_[id].ends = ends;
        Popup& popup = live_[id].popup;
        popup.id = id;
        popup.lane = static_cast<int>(lane);
        popup.location = hit.location;
        popup.value = static_cast<float>(hit.amount);
        popup.text_scale = hit.settings->text_scale;
        popup.lift = static_cast<float>(1.1 * hit.target_radius);
        popup.look = Look(settings_, hit, tier_of(settings_, hit, hit.amount));
        const auto start = [&](size_t axis) {
            const float area = static_cast<float>(hit.settings->area.value_or(*popup.look.style.area)[axis]);
            const float offset = static_cast<float>(hit.settings->offset[axis]) + static_cast<float>((*popup.look.style.offset)[axis]);
            return offset + area * popup.roll(1 + static_cast<int>(axis)) / 2;
        };
        popup.start = {start(0), start(1)};
        return restart(popup, hit, view);
    }

    // The sum decides the tier, but a popup that has taken a critical hit stays critical.
    const Popup* add_to(std::uint32_t id, const Hit& hit, Microseconds ends, const View& view) {
        const auto found = live_.find(id);
        if (found == live_.end()) return nullptr;
        found->second.ends = ends;
        Popup& popup = found->second.popup;
        popup.value += static_cast<float>(hit.amount);
        popup.look = Look(settings_, hit, popup.look.tier == kCritical ? kCritical : tier_of(settings_, hit, popup.value));
        return restart(popup, hit, view);
    }

    const Popup* restart(Popup& popup, const Hit& hit, const View& view) {
        popup.birth = hit.time;
        popup.glyphs = popup.look.glyphs(settings_, popup.value);
        if (settings_.spread || settings_.avoid_ui) spreader_.place(popup, view);
        return &popup;
    }

    void add_sprites(const Popup& popup, std::vector<Sprite>& all) const {
        const size_t row = row_of(popup.look);
        const DrawnLook& drawn = settings_.drawn_looks[row];
        const float birth = static_cast<float>(static_cast<double>(popup.birth) / 1e6);
        const float half_width = popup.width() / 2;
        for (Part part : {kShadow, kGlow, kText}) {
            if ((part == kShadow && !drawn.has_shadow) || (part == kGlow && !drawn.has_glow)) continue;
            float pen = -half_width;
            for (const Glyph& glyph : popup.glyphs) {
                all.push_back({popup.location,
                               {birth, static_cast<float>(row), static_cast<float>(glyph.index), static_cast<float>(part)},
                               {pen, half_width, popup.nudge.x, popup.nudge.y},
                               {popup.text_scale * 0.1f, popup.growth(settings_), popup.start.x, popup.lift + popup.start.y},
                               {popup.roll(0), static_cast<float>(popup.lane), 0, 0}});
                pen += glyph.advance + popup.look.tracking();
            }
        }
    }

    const PopupSettings& settings_;
    Spreader spreader_;
    std::uint32_t hit_count_ = 0;
    // By whether they gather one source's hits, and by that source or else the target.
    std::map<std::pair<bool, std::int64_t>, Stack> stacks_;
    std::map<std::uint32_t, Live> live_;
};

}  // namespace curtaincall
