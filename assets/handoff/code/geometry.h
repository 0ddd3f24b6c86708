// Points and axes for the other headers. They are Unreal's: X ahead, Y to the right and Z up, in cm and degrees.
#pragma once

#include <array>
#include <cmath>

namespace curtaincall {

using Vec2 = std::array<double, 2>;
using Vec3 = std::array<double, 3>;

constexpr double kRadians = 3.14159265358979323846 / 180;
constexpr double kNearPlane = 10;

inline double dot(const Vec3& a, const Vec3& b) { return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]; }

inline Vec3 minus(const Vec3& a, const Vec3& b) { return {a[0] - b[0], a[1] - b[1], a[2] - b[2]}; }

// The same angle, from -180 to 180.
inline double short_way(double degrees) { return degrees - 360 * std::ceil((degrees - 180) / 360); }

struct Axes {
    Vec3 forward{}, right{}, up{};

    static Axes of(double pitch, double yaw) {
        const double sin_pitch = std::sin(pitch * kRadians), cos_pitch = std::cos(pitch * kRadians);
        const double sin_yaw = std::sin(yaw * kRadians), cos_yaw = std::cos(yaw * kRadians);
        return {{cos_pitch * cos_yaw, cos_pitch * sin_yaw, sin_pitch},
                {-sin_yaw, cos_yaw, 0},
                {-sin_pitch * cos_yaw, -sin_pitch * sin_yaw, cos_pitch}};
    }

    // `by` says how far ahead, to the right and up.
    Vec3 moved(Vec3 point, const Vec3& by) const {
        for (int i = 0; i < 3; ++i) point[i] += forward[i] * by[0] + right[i] * by[1] + up[i] * by[2];
        return point;
    }
};

}  // namespace curtaincall
