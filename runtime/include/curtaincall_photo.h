/* The group photo: where a party stands, and where the camera goes. PHOTO.md is the guide.
 *
 * Lengths are in cm and angles in degrees, on Unreal's axes: X ahead, Y to the right and Z up.
 * A call that fails writes nothing, and cc_last_error() says why. No pointer is kept after a call. */
#ifndef CURTAINCALL_PHOTO_H
#define CURTAINCALL_PHOTO_H

#include "curtaincall_status.h"

#ifdef __cplusplus
extern "C" {
#endif

enum { CC_PHOTO_MAX_MEMBERS = 8, CC_PHOTO_MAX_BOXES = 1024 };

/* A loaded data/photo.json. It never changes, so several threads may use it at once. */
typedef struct CcPhoto CcPhoto;

/* A box along the axes, as GetActorBounds gives it. The extent is half the size. */
typedef struct CcPhotoBox {
    double centre[3];
    double extent[3];
} CcPhotoBox;

/* Points are measured from the feet, as the character faces. A capsule needs only the first two fields. */
typedef struct CcPhotoBody {
    /* It spaces the line-up, also when there is a hull. */
    double radius;
    /* The whole height, which is twice Unreal's half height. */
    double height;
    /* A box that stands for wings or weapons, which every fit then frames. It may be null. */
    const CcPhotoBox* bounds;
    /* X, Y and Z of each of the hull_count corners of the posed model's convex hull. With none, the body is its capsule. */
    const double* hull;
    size_t hull_count;
} CcPhotoBody;

typedef struct CcPhotoMember {
    int64_t body_type;
    int64_t role_id;
    /* At most one member has other than 0 here. */
    int32_t is_mvp;
    /* If it is null, they have the body that was tuned for their role, or else for their body type. */
    const CcPhotoBody* body;
} CcPhotoMember;

/* Casts a ray of this length straight down from the X, Y and Z at start. If it meets the ground, this
 * writes the Z of that place to height and returns other than 0. It must not throw. */
typedef int32_t (*CcPhotoTrace)(void* context, const double* start, double length, double* height);

typedef struct CcPhotoSite {
    /* The point that the formation is centred on, and the way that it faces. */
    double base[3];
    double yaw;
    /* It is called once for each member, on the caller's thread. If it is null, every ray misses. */
    CcPhotoTrace trace;
    void* context;
} CcPhotoSite;

typedef struct CcPhotoSlot {
    /* Who stands here, as an index into the members. */
    uint32_t member;
    /* It is 0 if their ray missed. They then stand at the base point's height. */
    int32_t is_grounded;
    double feet[3];
    double yaw;
    /* The height of the riser that the game must put under them, as wide as their capsule. The feet include it. */
    double riser;
    /* Which of their poses they strike. 0 is the usual one, and the only one of a body that the call gives. */
    uint32_t pose;
    /* That pose's clip, in UTF-8, and the seconds into it at which they begin. It lasts as long as the photo,
     * and is null if none was tuned. */
    const char* clip;
    double clip_time;
} CcPhotoSlot;

typedef struct CcPhotoCamera {
    /* Where it comes to rest. cc_photo_camera_at gives its way there. */
    double location[3];
    double pitch;
    double yaw;
    double roll;
    /* These two are for the camera component's FieldOfView and AspectRatio. */
    double fov;
    double aspect;
    /* From its resting place to where it starts, and the seconds that it takes to arrive. All are 0 for a still camera. */
    double start_offset[3];
    double move_time;
} CcPhotoCamera;

/* Reads the bytes of data/photo.json. Give the result to cc_photo_free when it is no longer needed. */
CcStatus cc_photo_load(const void* json, size_t size, CcPhoto** photo);

/* It does nothing with null. */
void cc_photo_free(CcPhoto* photo);

/* Writes count slots. Every player gets the same answer, whatever their screen. */
CcStatus cc_photo_line_up(const CcPhoto* photo, const CcPhotoMember* members, size_t count, const CcPhotoSite* site,
                          CcPhotoSlot* slots);

/* The camera for count members in count slots. yaw is the site's, and screen_aspect is the player's width over its height. */
CcStatus cc_photo_fit_camera(const CcPhoto* photo, const CcPhotoMember* members, const CcPhotoSlot* slots, size_t count,
                             double yaw, double screen_aspect, CcPhotoCamera* camera);

/* The camera for boxes in the world: one for each actor, or one around them all. Only the game's own fit
 * uses mean_radius, the mean of the members' capsule radii, which its margin is measured in. */
CcStatus cc_photo_fit_camera_to_bounds(const CcPhoto* photo, const CcPhotoBox* boxes, size_t count, double mean_radius,
                                       double yaw, double screen_aspect, CcPhotoCamera* camera);

/* Writes the X, Y and Z at which the camera is, this long after the photo began. It never turns. */
CcStatus cc_photo_camera_at(const CcPhotoCamera* camera, double seconds, double* location);

/* Where one of the scene's badges, such as a nameplate, goes this long after the photo began. They are numbered
 * from 0. For each slot it writes the left, top, right and bottom edge, as shares of the screen. */
CcStatus cc_photo_place_badge(const CcPhoto* photo, size_t badge, const CcPhotoMember* members, const CcPhotoSlot* slots,
                              size_t count, const CcPhotoCamera* camera, double seconds, double screen_aspect, double* edges);

#ifdef __cplusplus
}
#endif

#endif
