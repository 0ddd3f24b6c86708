// Where a popup is on the screen, for spreading. `popups.ush` does the same for drawing.
//
// Pixels are those of a picture that is 1080 tall, from its top left.
#pragma once

#include <limits>

#include "popup_text.h"

namespace curtaincall {

struct Point {
    float x = 0, y = 0;
};

// The default meets nothing, and adds nothing to a union.
struct Box {
    static constexpr float kFar = std::numeric_limits<float>::infinity();
    float left = kFar, top = kFar, right = -kFar, bottom = -kFar;

    Box with(const Box& other) const {
        return {std::min(left, other.left), std::min(top, other.top), std::max(right, other.right), std::max(bottom, other.bottom)};
    }
    Box grown(float x, float y) const { return {left - x, top - y, right + x, bottom + y}; }
    bool meets(const Box& other) const {
        return left < other.right && top < other.bottom && other.left < right && other.top < bottom;
    }
};

// The player's screen.
struct View {
    Vec3 eye{};
    Axes axes;
    // Of the horizontal and the vertical half angle.
    Vec2 tangents{1, 1};
    // Where the HUD is.
    std::vector<Box> covered;

    Point size() const { return {static_cast<float>(tangents[0] / tangents[1] * 1080), 1080}; }

    struct Seen {
        // From the picture's middle, with y up.
        Point place;
        float px_per_cm = 0;
    };

    std::optional<Seen> project(const Vec3& point) const {
        const auto along = [&](const Vec3& axis) { return static_cast<float>(dot(minus(point, eye), axis)); };
        if (along(axes.forward) < kNearPlane) return {};
        const float px_per_cm = static_cast<float>(540 / tangents[1]) / along(axes.forward);
        return Seen{{along(axes.right) * px_per_cm, along(axes.up) * px_per_cm}, px_per_cm};
    }

    bool sees(const Vec3& point) const {
        const auto seen = project(point);
        return seen && std::abs(seen->place.x) <= size().x / 2 && std::abs(seen->place.y) <= size().y / 2;
    }
};

struct Popup {
    // The number of its first hit, counted from 0.
    std::uint32_t id = 0;
    // When its latest hit landed. Its animation starts from there.
    Microseconds birth = 0;
    Vec3 location{};
    float value = 0, text_scale = 0;
    Look look;
    std::vector<Glyph> glyphs;
    // How far above its location it starts, and how far right of and above that its style moves it, in cm.
    float lift = 0;
    Point start;
    // How far right and up it was moved to find room, in digit heights.
    Point nudge;
    bool is_crowded_out = false;
    // Its place in its target's stack.
    int lane = 0;

    Microseconds lifetime() const { return from_seconds(*look.style.lifetime); }

    // In digit heights.
    float width() const {
        float whole = 0;
        for (const Glyph& glyph : glyphs) whole += glyph.advance + look.tracking();
        return std::max(whole - look.tracking(), 0.0f);
    }

    // A random number of its own from -1 to 1, and another for each `which`. It is SplitMix64.
    float roll(int which) const {
        std::uint64_t bits = ((std::uint64_t{id} << 8 | static_cast<std::uint64_t>(which)) + 1) * 0x9e3779b97f4a7c15;
        bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
        bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
        return static_cast<float>(std::ldexp(static_cast<double>((bits ^ (bits >> 31)) >> 11), -53)) * 2 - 1;
    }

    // The factor by which its value enlarges it.
    float growth(const PopupSettings& settings) const {
        if (settings.by_value == 0 || !look.has_number) return 1;
        const float decades = std::log10(std::max(std::abs(value), 1.0f) / settings.ordinary_value);
        return std::clamp(1 + settings.by_value * decades, 0.5f, 2.0f);
    }
};

struct Shown {
    // Its text's width by its digits' height.
    Box box;
    // The digits' height before the scale curve, which is the unit of its nudge.
    float resting_height = 0, opacity = 0;
};

inline float sample(const std::vector<float>& curve, float life) {
    const float along = life * static_cast<float>(curve.size() - 1);
    const size_t index = std::min(static_cast<size_t>(along), curve.size() - 2);
    const float share = along - static_cast<float>(index);
    return curve[index] * (1 - share) + curve[index + 1] * share;
}

// A stack fills upward to the screen's edge, then downward, and then the next column toward the middle.
inline Point stack_offset(int lane, Point centre, float line) {
    const float above = std::max(std::floor((540 - centre.y) / line + 0.5f), 0.0f);
    const float below = std::max(std::floor((540 + centre.y) / line - 0.5f), 0.0f);
    const float rows = std::max(above + below, 1.0f);
    const float column = std::floor((static_cast<float>(lane) + 0.5f) / rows);
    const float row = static_cast<float>(lane) - column * rows;
    return {column * (centre.x > 0 ? -4.0f : 4.0f) * line, (row < above ? row : above - 1 - row) * line};
}

inline std::optional<Shown> show(const PopupSettings& settings, const View& view, const Popup& popup, Microseconds now) {
    const Style& style = popup.look.style;
    const float life = static_cast<float>(std::max<Microseconds>(now - popup.birth, 0)) / static_cast<float>(popup.lifetime());
    if (life >= 1) return {};
    // Stacked popups hold still, so that they stay in their lines.
    const auto unless_stacked = [&](double cm) { return settings.stack ? 0.0f : static_cast<float>(cm); };
    const float fall = unless_stacked(*style.gravity * (*style.lifetime * *style.lifetime) / 2);
    const float climb = popup.lift + popup.start.y + (unless_stacked(*style.rise) - fall * life) * life;
    const auto seen = view.project({popup.location[0], popup.location[1], popup.location[2] + climb});
    const float scale = sample(*style.scale, life);
    if (!seen || scale <= 0) return {};

    const auto limit = [&](float px) { return std::min(std::max(px, settings.min_px), settings.max_px); };
    const float base_height = popup.text_scale * 0.1f * (settings.size_mode == "world" ? seen->px_per_cm : 1);
    const float resting_height = limit(base_height * static_cast<float>(*style.size) * popup.growth(settings));
    const Point half{popup.width() * resting_height * scale / 2, resting_height * scale / 2};

    Point centre = seen->place;
    if (settings.stack) {
        const Point offset = stack_offset(popup.lane, centre, limit(base_height * settings.stack_size) * settings.stack_line);
        centre = {centre.x + offset.x, centre.y + offset.y};
    }
    centre.x += (popup.start.x + popup.roll(0) * unless_stacked(*style.scatter) * life) * seen->px_per_cm;
    centre = {centre.x + popup.nudge.x * resting_height, centre.y + popup.nudge.y * resting_height};
    if (settings.keep_on_screen && view.sees(popup.location)) {
        const auto kept = [&](float place, float side, float own_half) {
            const float room = std::max(side / 2 - own_half - half.y / 2, 0.0f);
            return std::clamp(place, -room, room);
        };
        centre = {kept(centre.x, view.size().x, half.x), kept(centre.y, view.size().y, half.y)};
    }
    const Point middle{view.size().x / 2 + centre.x, view.size().y / 2 - centre.y};
    const Box box = Box{middle.x, middle.y, middle.x, middle.y}.grown(half.x, half.y);
    return Shown{box, resting_height, sample(*style.opacity, life)};
}

}  // namespace curtaincall
