// Where a party stands for its photo, and where the camera goes. `photo.ts` is the same in TypeScript.
//
// Start at `line_up` and `fit_camera`, with the `photo_settings()` of `photo_values.h`.
#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <limits>
#include <numeric>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

#include "geometry.h"

namespace curtaincall {

// Measured from the feet, as the character faces.
struct Body {
    double radius = 0, height = 0;
    Vec3 bounds_min{}, bounds_max{};
    // Whether the bounds stand for wings or weapons, which the exact and the adaptive fit then keep in frame.
    bool has_own_bounds = false;
    // The corners of the posed model's convex hull. With none, the body is its capsule.
    std::vector<Vec3> hull;
};

struct Member {
    std::int64_t body_type = 0, role_id = 0;
    bool is_mvp = false;
    Body body;
};

// The fields of these three are the scene's keys, which Curtain Call's manual explains.
struct CustomPlace {
    int party_size = 0, slot = 0;
    Vec2 at{};
    double turn = 0;
};

struct Formation {
    std::string shape, order, arc_wraps;
    double mvp_step = 0, turn_in = 0, v_depth = 0, arc_radius = 0, row_opening = 0;
    double space = 0, z_offset = 0, trace_up = 0, trace_down = 0;
    int two_rows_from = 0;
    std::vector<CustomPlace> places;
};

struct Lens {
    std::string fit, axis;
    // Left, top, right and bottom. Empty, it is the safe area above the results panel.
    std::vector<double> frame;
    double fov = 0, aspect = 0, min_distance = 0, max_distance = 0, margin = 0, headroom = 0;
    double aim_height = 0, pitch = 0, safe = 0, panel_height = 0;
    std::vector<double> screens;
};

struct PhotoSettings {
    Formation formation;
    Lens camera;
    // As they were tuned. One that is only a body type has a role of 0.
    std::vector<Member> cast;
};

struct Site {
    Vec3 base{};
    double yaw = 0;
    // The height at which a ray of this length, straight down from `start`, meets the ground.
    std::function<std::optional<double>(const Vec3& start, double length)> trace_down;
};

struct Slot {
    // It points into the members that were lined up.
    const Member* member = nullptr;
    Vec3 feet{};
    double yaw = 0;
};

struct Camera {
    Vec3 location{};
    double pitch = 0, yaw = 0;
};

// Each shape takes the members by rank, and gives their places by slot.
namespace shapes {

using Ranked = std::vector<const Member*>;

struct Place {
    const Member* member = nullptr;
    double right = 0, back = 0, turn = 0;

    double radius() const { return member->body.radius; }
};

// Even ranks fill the slots from the middle upward, and odd ranks the ones below it.
inline size_t rank_in_slot(size_t slot, size_t count) {
    const size_t middle = count / 2;
    return slot >= middle ? 2 * (slot - middle) : 2 * (middle - slot) - 1;
}

inline std::vector<Place> centred(std::vector<Place> places) {
    const double middle = places.back().right / 2;
    for (Place& place : places) place.right -= middle;
    return places;
}

inline std::vector<Place> straight_line(const Formation& formation, const Ranked& ranked) {
    std::vector<Place> places;
    for (size_t slot = 0; slot < ranked.size(); ++slot) {
        Place place{ranked[rank_in_slot(slot, ranked.size())]};
        if (slot > 0) place.right = places.back().right + places.back().radius() + place.radius() + formation.space;
        places.push_back(place);
    }
    return centred(places);
}

// The game's own formation, whose two ends step back by their radius.
inline std::vector<Place> row(const Formation& formation, const Ranked& ranked) {
    auto places = straight_line(formation, ranked);
    for (Place* end : {&places.front(), &places.back()}) end->back = end->radius();
    return places;
}

inline std::vector<Place> v(const Formation& formation, const Ranked& ranked) {
    auto places = straight_line(formation, ranked);
    for (Place& place : places) place.back = formation.v_depth * std::abs(place.right);
    return places;
}

inline std::vector<Place> arc(const Formation& formation, const Ranked& ranked) {
    auto places = straight_line(formation, ranked);
    const auto chord_to = [&](size_t slot) { return places[slot].right - places[slot - 1].right; };
    double length = 0;
    for (size_t slot = 1; slot < places.size(); ++slot) length += std::abs(chord_to(slot));
    // The circle grows, so that nobody wraps more than halfway round it.
    const double radius = std::max(formation.arc_radius, length / 2);
    std::vector<double> angles{0};
    for (size_t slot = 1; slot < places.size(); ++slot) {
        angles.push_back(angles.back() + 2 * std::asin(chord_to(slot) / (2 * radius)));
    }
    const double backward = formation.arc_wraps == "away" ? 1 : -1;
    for (size_t slot = 0; slot < places.size(); ++slot) {
        const double angle = angles[slot] - angles.back() / 2;
        places[slot].right = radius * std::sin(angle);
        places[slot].back = backward * radius * (1 - std::cos(angle));
    }
    return places;
}

// The shorter half takes the odd slots, in front. In each row, lower ranks stand nearer the middle.
inline std::vector<Place> alternating(const Ranked& ranked) {
    const size_t count = ranked.size();
    std::vector<size_t> by_height(count);
    std::iota(by_height.begin(), by_height.end(), size_t{0});
    std::vector<size_t> outward = by_height;
    std::stable_sort(by_height.begin(), by_height.end(),
                     [&](size_t a, size_t b) { return ranked[a]->body.height < ranked[b]->body.height; });
    std::sort(outward.begin(), outward.end(),
              [&](size_t a, size_t b) { return rank_in_slot(a, count) < rank_in_slot(b, count); });
    auto front = by_height.begin();
    auto back = front + static_cast<std::ptrdiff_t>(count / 2);
    std::sort(front, back);
    std::sort(back, by_height.end());
    std::vector<Place> places(count);
    for (size_t slot : outward) places[slot].member = ranked[slot % 2 == 1 ? *front++ : *back++];
    return places;
}

inline std::vector<Place> two_rows(const Formation& formation, const Ranked& ranked) {
    if (static_cast<int>(ranked.size()) < formation.two_rows_from) return row(formation, ranked);
    auto places = alternating(ranked);
    const auto clearance = [&](size_t a, size_t b) { return places[a].radius() + places[b].radius() + formation.space; };
    double depth_squared = 0;
    for (size_t slot = 1; slot < places.size(); ++slot) {
        const Place& front = places[slot % 2 == 1 ? slot : slot - 1];
        const Place& back = places[slot % 2 == 1 ? slot - 1 : slot];
        double right = places[slot - 1].right + front.radius() + formation.row_opening * back.radius();
        if (slot >= 2) right = std::max(right, places[slot - 2].right + clearance(slot, slot - 2));
        places[slot].right = right;
        const double across = right - places[slot - 1].right;
        const double apart = std::max(clearance(slot, slot - 1), 0.0);
        depth_squared = std::max(depth_squared, apart * apart - across * across);
    }
    for (size_t slot = 0; slot < places.size(); slot += 2) places[slot].back = std::sqrt(depth_squared);
    return centred(places);
}

// Enlarges the whole layout until no two capsules overlap.
inline void spread_until_clear(std::vector<Place>& places) {
    double scale = 1;
    for (const Place& a : places) {
        for (const Place& b : places) {
            if (&a == &b) break;
            scale = std::max(scale, (a.radius() + b.radius()) / std::hypot(a.right - b.right, a.back - b.back));
        }
    }
    for (Place& place : places) {
        place.right *= scale;
        place.back *= scale;
    }
}

inline std::vector<Place> arrange(const Formation& formation, const std::vector<Member>& members) {
    const bool mvp_first = formation.order == "mvp_first";
    const auto rank = [&](const Member* it) { return std::make_tuple(!(mvp_first && it->is_mvp), it->body_type, it->role_id); };
    Ranked ranked;
    for (const Member& member : members) ranked.push_back(&member);
    std::stable_sort(ranked.begin(), ranked.end(), [&](const Member* a, const Member* b) { return rank(a) < rank(b); });

    const std::string& shape = formation.shape;
    auto places = (shape == "v" ? v : shape == "arc" ? arc : shape == "two_rows" ? two_rows : row)(formation, ranked);
    for (Place& place : places) {
        if (mvp_first && place.member == ranked[0]) place.back -= formation.mvp_step;
    }
    if (shape == "custom") {
        for (const CustomPlace& custom : formation.places) {
            if (custom.party_size != static_cast<int>(places.size())) continue;
            Place& place = places[static_cast<size_t>(custom.slot)];
            place = {place.member, custom.at[0], custom.at[1], custom.turn};
        }
    } else if (shape != "row" && formation.space >= 0) {
        spread_until_clear(places);
    }
    return places;
}

}  // namespace shapes

namespace fits {

constexpr double kFar = std::numeric_limits<double>::infinity();
constexpr double kMinFrameSide = 0.01;

// The tangents of the angles at which a part of the picture starts and ends, with y up.
struct Frame {
    Vec2 low{}, high{};

    static Frame around(const Vec2& half, double share) {
        return {{-half[0] * share, -half[1] * share}, {half[0] * share, half[1] * share}};
    }
};

// The tangents of the picture's half angles on a screen, by Unreal's axis rule.
inline Vec2 tangents_on(const Lens& lens, double screen) {
    const double tangent = std::tan(lens.fov * kRadians / 2);
    if (lens.axis == "constrained") return {tangent, tangent / lens.aspect};
    if (lens.axis == "maintain_x" || (lens.axis == "major_axis" && screen > 1)) return {tangent, tangent / screen};
    const double height = lens.axis == "legacy_y" ? tangent : tangent / lens.aspect;
    return {height * screen, height};
}

// The part of this screen that the adaptive fit fills.
inline Frame adaptive_frame(const Lens& lens, double screen) {
    const Vec2 tangents = tangents_on(lens, screen);
    // The interface is laid out on the whole screen, which is larger than a picture between black bars.
    const double half_height = std::max(tangents[1], tangents[0] / screen);
    const auto at = [&](double x, double y) { return Vec2{(2 * x - 1) * half_height * screen, (1 - 2 * y) * half_height}; };
    const auto edges = lens.frame.empty() ? std::vector<double>{0, 0, 1, 1 - lens.panel_height} : lens.frame;
    Frame frame = Frame::around(tangents, lens.frame.empty() ? lens.safe : 1);
    for (int i = 0; i < 2; ++i) {
        frame.low[i] = std::max(frame.low[i], at(edges[0], edges[3])[i]);
        frame.high[i] = std::min(frame.high[i], at(edges[2], edges[1])[i]);
        if ((frame.high[i] - frame.low[i]) / tangents[i] < kMinFrameSide) return Frame::around(tangents, lens.safe);
    }
    return frame;
}

// What is safe on every listed screen.
inline Frame exact_frame(const Lens& lens) {
    Vec2 narrowest{kFar, kFar};
    for (double screen : lens.screens) {
        for (int i = 0; i < 2; ++i) narrowest[i] = std::min(narrowest[i], tangents_on(lens, screen)[i]);
    }
    return Frame::around(narrowest, lens.safe);
}

// The nearest place from which everyone is inside the frame, and centred in it.
inline Vec3 to_frame(const std::vector<Slot>& slots, const Axes& axes, const Frame& frame) {
    const auto& [low, high] = frame;
    const Vec3 origin = slots[0].feet;
    // Each side of the frustum slides in until it touches somebody. These are where the sides then cross depth 0.
    Vec2 high_side{-kFar, -kFar}, low_side{kFar, kFar};
    double distance = -kFar;
    for (const Slot& slot : slots) {
        const Body& body = slot.member->body;
        std::vector<std::pair<Vec3, double>> balls;
        for (const Vec3& corner : body.hull) balls.push_back({corner, 0});
        if (balls.empty()) balls = {{{0, 0, body.radius}, body.radius}, {{0, 0, body.height - body.radius}, body.radius}};
        for (int bits = 0; bits < 8 && body.has_own_bounds; ++bits) {
            const auto end = [&](int i) { return (bits >> i & 1 ? body.bounds_max : body.bounds_min)[i]; };
            balls.push_back({{end(0), end(1), end(2)}, 0});
        }
        const Axes facing = Axes::of(0, slot.yaw);
        for (const auto& [point, rounding] : balls) {
            const Vec3 offset = facing.moved(minus(slot.feet, origin), point);
            const Vec2 across{dot(offset, axes.right), dot(offset, axes.up)};
            const double depth = dot(offset, axes.forward);
            distance = std::max(distance, kNearPlane + rounding - depth);
            for (int i = 0; i < 2; ++i) {
                high_side[i] = std::max(high_side[i], across[i] - high[i] * depth + rounding * std::hypot(1, high[i]));
                low_side[i] = std::min(low_side[i], across[i] - low[i] * depth - rounding * std::hypot(1, low[i]));
            }
        }
    }
    for (int i = 0; i < 2; ++i) distance = std::max(distance, (high_side[i] - low_side[i]) / (high[i] - low[i]));
    Vec3 offset{-distance, 0, 0};
    for (int i = 0; i < 2; ++i) offset[i + 1] = (high_side[i] + low_side[i] - (high[i] + low[i]) * distance) / 2;
    return axes.moved(origin, offset);
}

// The game's own formula, with the margin, the headroom and the aim height added.
inline Vec3 as_the_game(const Lens& lens, const std::vector<Slot>& slots, const Axes& axes) {
    Vec3 low{kFar, kFar, kFar}, high{-kFar, -kFar, -kFar};
    double mean_radius = 0;
    for (const Slot& slot : slots) {
        const Body& body = slot.member->body;
        mean_radius += body.radius / static_cast<double>(slots.size());
        for (int bits = 0; bits < 8; ++bits) {
            Vec3 corner{};
            for (int i = 0; i < 3; ++i) corner[i] = ((bits >> i) & 1) ? body.bounds_max[i] : body.bounds_min[i];
            corner = Axes::of(0, slot.yaw).moved(slot.feet, corner);
            for (int i = 0; i < 3; ++i) {
                low[i] = std::min(low[i], corner[i]);
                high[i] = std::max(high[i], corner[i]);
            }
        }
    }
    Vec3 aim{0, 0, lens.aim_height};
    double half_width = lens.margin * mean_radius;
    for (int i = 0; i < 3; ++i) {
        aim[i] += (low[i] + high[i]) / 2;
        half_width += (high[i] - low[i]) / 2 * std::abs(axes.right[i]);
    }
    const double half_height = (high[2] - low[2]) / 2 + lens.headroom;
    const double wanted = std::max(half_width, half_height * lens.aspect) / std::tan(lens.fov * kRadians / 2);
    return axes.moved(aim, {-std::clamp(wanted, lens.min_distance, lens.max_distance), 0, 0});
}

}  // namespace fits

// `screen` is the player's width over its height. There must be at least one slot.
inline Camera fit_camera(const PhotoSettings& settings, const std::vector<Slot>& slots, double site_yaw, double screen) {
    const Lens& lens = settings.camera;
    const double yaw = short_way(site_yaw + 180);
    const Axes axes = Axes::of(lens.pitch, yaw);
    if (lens.fit == "game") return {fits::as_the_game(lens, slots, axes), lens.pitch, yaw};
    const fits::Frame frame = lens.fit == "adaptive" ? fits::adaptive_frame(lens, screen) : fits::exact_frame(lens);
    return {fits::to_frame(slots, axes, frame), lens.pitch, yaw};
}

// Stands a party on the ground, in slot order. Every player gets the same answer, whatever their screen.
inline std::vector<Slot> line_up(const PhotoSettings& settings, const std::vector<Member>& members, const Site& site) {
    // Turning moves the camera that the members turn to. After two rounds, too little is left to see.
    constexpr int kTurnInRounds = 2;
    if (members.empty()) return {};
    const Formation& formation = settings.formation;
    const auto places = shapes::arrange(formation, members);
    std::vector<Slot> slots;
    for (const shapes::Place& place : places) {
        Vec3 feet = Axes::of(0, site.yaw).moved(site.base, {-place.back, place.right, formation.trace_up});
        feet[2] = site.trace_down(feet, formation.trace_down).value_or(site.base[2]) + formation.z_offset;
        slots.push_back({place.member, feet, site.yaw + place.turn});
    }
    for (int round = 0; round < kTurnInRounds && formation.turn_in > 0; ++round) {
        const Vec3 eye = fit_camera(settings, slots, site.yaw, settings.camera.aspect).location;
        for (size_t index = 0; index < slots.size(); ++index) {
            const double own_yaw = site.yaw + places[index].turn;
            const Vec3 to_eye = minus(eye, slots[index].feet);
            slots[index].yaw = own_yaw + formation.turn_in * short_way(std::atan2(to_eye[1], to_eye[0]) / kRadians - own_yaw);
        }
    }
    return slots;
}

}  // namespace curtaincall
