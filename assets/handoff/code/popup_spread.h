// Finds each new popup the nearest place that stays clear of the live ones and of the HUD.
//
// A popup's path is known at its birth, so paths are compared a few times along the way. Each thing in the way rules
// out a rectangle of nudges. Those are struck from a small bitmap, and the nearest bit that is left is the answer.
#pragma once

#include <bitset>
#include <set>
#include <utility>

#include "popup_motion.h"

namespace curtaincall {

// One bit for each nudge that is still free. Its middle is no nudge, and its rows go down the screen.
class NudgeGrid {
public:
    explicit NudgeGrid(float digit_height) : spacing_{kSpacingX * digit_height, kSpacingY * digit_height} {
        for (auto& row : rows_) row.set();
    }

    Box reach_of(const Box& box) const { return box.grown(spacing_.x * kMiddle, spacing_.y * kMiddle); }

    void strike(const Box& shifts) {
        const auto columns = columns_of(shifts);
        for (int row = line_at(shifts.top, spacing_.y); row < line_at(shifts.bottom, spacing_.y); ++row) rows_[row] &= ~columns;
    }

    void keep_within(const Box& shifts) {
        for (int row = 0; row < kSide; ++row) {
            const bool is_within = row >= line_at(shifts.top, spacing_.y) && row < line_at(shifts.bottom, spacing_.y);
            rows_[row] &= is_within ? columns_of(shifts) : 0;
        }
    }

    // In digit heights, with y up. Of two that are equally near, it is the higher, and then the one on the right.
    std::optional<Point> nearest_free(Point wanted) const {
        const int wanted_column = std::clamp(static_cast<int>(std::round(wanted.x / kSpacingX)) + kMiddle, 0, kSide - 1);
        std::optional<Point> nearest;
        float least = Box::kFar;
        for (int row = 0; row < kSide; ++row) {
            for (int way : {1, -1}) {
                int column = wanted_column;
                while (column >= 0 && column < kSide && !rows_[row][static_cast<size_t>(column)]) column += way;
                if (column < 0 || column >= kSide) continue;
                const Point nudge{static_cast<float>(column - kMiddle) * kSpacingX, static_cast<float>(kMiddle - row) * kSpacingY};
                const Point apart{nudge.x - wanted.x, nudge.y - wanted.y};
                const float distance_squared = apart.x * apart.x + apart.y * apart.y;
                if (distance_squared >= least) continue;
                least = distance_squared;
                nearest = nudge;
            }
        }
        return nearest;
    }

private:
    static constexpr int kSide = 64, kMiddle = kSide / 2;
    static constexpr float kSpacingX = 0.4f, kSpacingY = 0.25f;

    static int line_at(float shift, float spacing) {
        return static_cast<int>(std::clamp(std::ceil(shift / spacing + kMiddle), 0.0f, float{kSide}));
    }

    std::bitset<kSide> columns_of(const Box& shifts) const {
        const auto from = [&](float shift) { return ~std::bitset<kSide>() << static_cast<size_t>(line_at(shift, spacing_.x)); };
        return from(shifts.left) & ~from(shifts.right);
    }

    Point spacing_;
    std::bitset<kSide> rows_[kSide];
};

class Spreader {
public:
    explicit Spreader(const PopupSettings& settings)
        : settings_(settings), step_(from_seconds(std::clamp(settings.longest_lifetime / (kSteps - 2), 0.04, 0.2))) {}

    void forget(std::uint32_t id) {
        remove_if([&](const Placed& placed) { return placed.popup.id == id; });
    }

    // Gives a nudge to a popup that has just opened, or been added to and so started again.
    void place(Popup& popup, const View& view) {
        forget(popup.id);
        go_to(popup.birth, view);
        const Point wanted = std::exchange(popup.nudge, Point{});
        popup.is_crowded_out = true;
        if (!view_.sees(popup.location)) return;
        // Once a popup has found no place, others that start in the same square do not look.
        const Point start = view_.project(popup.location)->place;
        const std::pair<int, int> square{static_cast<int>(start.x / kSquareSide), static_cast<int>(start.y / kSquareSide)};
        if (crowded_squares_.count(square) > 0) return;
        const auto nudge = find_nudge(popup, view.covered, wanted);
        if (!nudge || placed_.size() >= kMaxRemembered) {
            crowded_squares_.insert(square);
            return;
        }
        popup.nudge = *nudge;
        popup.is_crowded_out = false;
        if (settings_.spread) placed_.push_back({popup, path_of(popup)});
    }

private:
    // With no place that stays clear for a whole path, a popup takes one that is clear for the early steps.
    static constexpr int kSteps = 12, kEarlySteps = 7;
    static constexpr size_t kMaxRemembered = 1024;
    static constexpr float kSquareSide = 96, kMargin = 0.1f, kLeastOpacity = 0.5f;

    struct Path {
        Box boxes[kSteps], early, whole;
    };

    struct Placed {
        Popup popup;
        Path path;
    };

    template <typename Test>
    void remove_if(Test test) {
        placed_.erase(std::remove_if(placed_.begin(), placed_.end(), test), placed_.end());
    }

    // On entering another step, it works out everyone's path from there.
    void go_to(Microseconds now, const View& view) {
        const Microseconds start = now - (now % step_ + step_) % step_;
        if (start == step_start_) return;
        step_start_ = start;
        view_ = view;
        for (Placed& placed : placed_) placed.path = path_of(placed.popup);
        remove_if([](const Placed& placed) { return placed.path.whole.left > placed.path.whole.right; });
        crowded_squares_.clear();
    }

    Path path_of(const Popup& popup) const {
        Path path;
        for (int step = 0; step < kSteps; ++step) {
            const auto shown = show(settings_, view_, popup, *step_start_ + step_ * step);
            if (!shown || shown->opacity < kLeastOpacity) continue;
            path.boxes[step] = shown->box.grown(kMargin * shown->resting_height, kMargin * shown->resting_height);
            path.whole = path.whole.with(path.boxes[step]);
            if (step < kEarlySteps) path.early = path.whole;
        }
        return path;
    }

    // The shifts of `own` that would make it meet `other`.
    static Box clash(const Box& own, const Box& other) {
        return {other.left - own.right, other.top - own.bottom, other.right - own.left, other.bottom - own.top};
    }

    std::optional<Point> find_nudge(const Popup& popup, const std::vector<Box>& covered, Point wanted) const {
        const auto in_mid_life = show(settings_, view_, popup, popup.birth + popup.lifetime() / 2);
        if (!in_mid_life) return {};
        const Path path = path_of(popup);
        for (int steps : {kSteps, kEarlySteps}) {
            const Box& own = steps == kSteps ? path.whole : path.early;
            NudgeGrid grid(in_mid_life->resting_height);
            grid.keep_within({-own.left, -own.top, view_.size().x - own.right, view_.size().y - own.bottom});
            for (const Box& hud : covered) grid.strike(clash(own, hud));
            for (const Placed& other : placed_) {
                if (!other.path.whole.meets(grid.reach_of(path.whole))) continue;
                Box clashes;
                for (int step = 0; step < steps; ++step) clashes = clashes.with(clash(path.boxes[step], other.path.boxes[step]));
                grid.strike(clashes);
            }
            if (const auto nudge = grid.nearest_free(wanted)) return nudge;
        }
        return {};
    }

    const PopupSettings& settings_;
    Microseconds step_;
    std::optional<Microseconds> step_start_;
    View view_;
    std::vector<Placed> placed_;
    std::set<std::pair<int, int>> crowded_squares_;
};

}  // namespace curtaincall
