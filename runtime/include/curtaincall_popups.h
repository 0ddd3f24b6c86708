/* Damage numbers, from a hit to what `shaders/popups.ush` reads. README.md says how to use it.
 *
 * Lengths are in cm and angles in degrees, on Unreal's axes. Text is UTF-8. Any thread may call any function at any
 * time, but for cc_popups_free. Pushing never waits for a tick, and a steady frame allocates nothing. */
#ifndef CURTAINCALL_POPUPS_H
#define CURTAINCALL_POPUPS_H

#include "curtaincall_status.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct CcPopups CcPopups;

/* The contents of data/popups.json and data/glyphs.json. They need not outlive the call. */
typedef struct CcPopupFiles {
    const void* popups;
    size_t popups_size;
    const void* glyphs;
    size_t glyphs_size;
} CcPopupFiles;

/* A column with one of its values, such as element and fire. 0 is no tag. */
typedef uint16_t CcTag;

enum {
    CC_CRITICAL = 1,
    CC_HEAL = 2,
    /* The local player dealt it. */
    CC_OWN = 4,
    CC_FROM_PARTY = 8,
    CC_ON_PARTY = 16
};

/* Fill it with zeros, and set what you know. The rules' columns `kind` and `side` follow from it. */
typedef struct CcHit {
    /* In seconds, on the clock that ticks are given. It is held between the last tick and the next. */
    double time;
    /* Any numbers that tell entities apart. With 0 for the target, hits on one place merge. */
    uint64_t target, source;
    double amount;
    /* The target's. With 0, damage whose tier goes by health is white. */
    double max_health;
    double place[3];
    /* The id of the target's enemy type in the scene, for its own settings. */
    int64_t enemy_type;
    /* The target's, which lifts the text. */
    float radius;
    uint32_t flags;
    /* What rules ask about and texts quote. One of the column `kind` is a word, such as Miss. */
    CcTag tags[8];
    /* The target's, which tells spreading how far it may move the text. With 0, it is a person's. */
    float half_height;
} CcHit;

/* An upright capsule. */
typedef struct CcBody {
    double centre[3];
    float radius, half_height;
    /* It is 0 for an enemy. */
    uint32_t is_member;
} CcBody;

typedef struct CcTarget {
    /* As its hits have it. */
    uint64_t id;
    /* Any point that moves with it. */
    double place[3];
} CcTarget;

typedef struct CcCamera {
    double location[3];
    /* Pitch, yaw and roll. */
    double rotation[3];
    /* Across the picture that the player really has. */
    double fov;
    /* The picture's, in pixels. */
    uint32_t width, height;
    /* The left, top, right and bottom of each box of the interface, as shares of the picture. With a null pointer,
     * they are the exported boxes for the nearest shape of screen. */
    const float (*hud)[4];
    size_t hud_count;
} CcCamera;

/* A texture of four 16-bit unsigned normalised channels, with no sRGB, filtering or mipmaps. Its rows have no padding. */
typedef struct CcTable {
    const void* pixels;
    uint32_t width, height;
} CcTable;

typedef struct CcRegion {
    uint32_t x, y, width, height;
} CcRegion;

/* What to upload and draw. Its pointers are good until the next tick or reload. */
typedef struct CcDraw {
    /* Upload it every frame. */
    CcTable frame;
    /* Its size never changes. Upload only the regions in `changed`, after every tick. */
    CcTable records;
    /* Upload these when `revision` changes, which is never 0. Their heights may change too. */
    CcTable looks, glyphs, phrases;
    const CcRegion* changed;
    size_t changed_count;
    /* Whole lines, to append to the file that Curtain Call follows. There are none unless logging is on. */
    const char* log;
    size_t log_size;
    uint32_t revision;
    /* Draw this many quads, in the order of their numbers. */
    uint32_t quad_count;
    uint32_t live_count;
    /* 1 if the level and the characters should hide popups. */
    uint32_t is_behind_geometry;
} CcDraw;

/* Beyond `most_live` popups, which may be up to 1,048,576, the oldest go early. On an error, `*out` is null. */
CcStatus cc_popups_new(const CcPopupFiles* files, uint32_t most_live, CcPopups** out);
/* No other thread may be using it. A null pointer is ignored. */
void cc_popups_free(CcPopups* popups);
/* Takes newly tuned data, which the live popups show from the next tick. Tags stay as they are. */
CcStatus cc_popups_reload(CcPopups* popups, const CcPopupFiles* files);

/* Call it once for each value, and keep the tag. */
CcStatus cc_popups_tag(CcPopups* popups, const char* column, const char* value, CcTag* out);
CcStatus cc_popups_push(CcPopups* popups, const CcHit* hit);
/* Takes one entry of the game's own buffer: its value, style number, text scale and lift. `target` may be 0. */
CcStatus cc_popups_push_packed(CcPopups* popups, const double place[3], const float packed[4], uint64_t target);

/* The party, and the enemies near it, until the next call. Spreading keeps a popup off the bodies of the other side. */
CcStatus cc_popups_set_bodies(CcPopups* popups, const CcBody* bodies, size_t count);
/* Where the targets are that have been hit lately, until the next call. Give one from the tick of its hit on. A popup that
 * follows its target stays where it is while that is not among them. */
CcStatus cc_popups_set_targets(CcPopups* popups, const CcTarget* targets, size_t count);
/* Takes the hits that have been pushed. `now` is in seconds, and a clock that goes back starts afresh. Unless a pointer is
 * null, `*out` can be drawn whatever the status. A missing word is told once. */
CcStatus cc_popups_tick(CcPopups* popups, double now, const CcCamera* camera, CcDraw* out);
/* Drops every popup and every waiting hit, as for a change of level. */
CcStatus cc_popups_clear(CcPopups* popups);
CcStatus cc_popups_set_logging(CcPopups* popups, int32_t is_on);

#ifdef __cplusplus
}
#endif

#endif
