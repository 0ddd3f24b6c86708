// curtaincall_photo.h for C++17, which explains the arguments. Nothing here throws: each call returns a
// status, and cc_last_error() has the message.
#pragma once

#include <memory>

#include "curtaincall_photo.h"

namespace curtaincall {

// Until a load has succeeded, every other call gives CC_BAD_ARGUMENT.
class Photo {
public:
    // If it fails, what was loaded before stays in use. No other thread may use this object meanwhile.
    [[nodiscard]] CcStatus load(const void* json, size_t size) {
        CcPhoto* loaded = nullptr;
        const CcStatus status = cc_photo_load(json, size, &loaded);
        if (status == CC_OK) photo_.reset(loaded);
        return status;
    }

    bool is_loaded() const { return photo_ != nullptr; }

    // `trace` is called as bool(const double* start, double length, double& height), and must not throw.
    template <class Trace>
    [[nodiscard]] CcStatus line_up(const CcPhotoMember* members, size_t count, const double (&base)[3], double yaw, Trace trace,
                                   CcPhotoSlot* slots) const {
        const CcPhotoTrace call = [](void* context, const double* start, double length, double* height) noexcept -> int32_t {
            return (*static_cast<Trace*>(context))(start, length, *height) ? 1 : 0;
        };
        const CcPhotoSite site{{base[0], base[1], base[2]}, yaw, call, &trace};
        return cc_photo_line_up(photo_.get(), members, count, &site, slots);
    }

    [[nodiscard]] CcStatus fit_camera(const CcPhotoMember* members, const CcPhotoSlot* slots, size_t count, double yaw,
                                      double screen_aspect, CcPhotoCamera& camera) const {
        return cc_photo_fit_camera(photo_.get(), members, slots, count, yaw, screen_aspect, &camera);
    }

    [[nodiscard]] CcStatus fit_camera_to_bounds(const CcPhotoBox* boxes, size_t count, double mean_radius, double yaw,
                                                double screen_aspect, CcPhotoCamera& camera) const {
        return cc_photo_fit_camera_to_bounds(photo_.get(), boxes, count, mean_radius, yaw, screen_aspect, &camera);
    }

    [[nodiscard]] static CcStatus camera_at(const CcPhotoCamera& camera, double seconds, double (&location)[3]) {
        return cc_photo_camera_at(&camera, seconds, location);
    }

    [[nodiscard]] CcStatus place_badge(size_t badge, const CcPhotoMember* members, const CcPhotoSlot* slots, size_t count,
                                       const CcPhotoCamera& camera, double seconds, double screen_aspect, double (*edges)[4]) const {
        return cc_photo_place_badge(photo_.get(), badge, members, slots, count, &camera, seconds, screen_aspect, edges ? *edges : nullptr);
    }

private:
    struct Free {
        void operator()(CcPhoto* photo) const { cc_photo_free(photo); }
    };

    std::unique_ptr<CcPhoto, Free> photo_;
};

}  // namespace curtaincall
