// A thin C++ wrapper of `curtaincall_popups.h`, which explains each call. It throws nothing.
#pragma once

#include <memory>
#include <string_view>

#include "curtaincall_popups.h"

namespace curtaincall {

class Popups {
public:
    // The first call makes them, and must not run beside any other. A later one reloads them, and ignores `most_live`.
    CcStatus load(std::string_view popups_json, std::string_view glyphs_json, uint32_t most_live = 16384) {
        const CcPopupFiles files{popups_json.data(), popups_json.size(), glyphs_json.data(), glyphs_json.size()};
        if (handle_) return cc_popups_reload(handle_.get(), &files);
        CcPopups* made = nullptr;
        const CcStatus status = cc_popups_new(&files, most_live, &made);
        handle_.reset(made);
        return status;
    }

    bool is_loaded() const { return handle_ != nullptr; }

    // It is 0 on an error.
    CcTag tag(const char* column, const char* value) const {
        CcTag found = 0;
        cc_popups_tag(handle_.get(), column, value, &found);
        return found;
    }

    CcTag word(const char* text) const { return tag("kind", text); }

    CcStatus push(const CcHit& hit) const { return cc_popups_push(handle_.get(), &hit); }

    CcStatus push(const double (&place)[3], const float (&packed)[4], uint64_t target = 0) const {
        return cc_popups_push_packed(handle_.get(), place, packed, target);
    }

    CcStatus tick(double now, const CcCamera& camera, CcDraw& draw) { return cc_popups_tick(handle_.get(), now, &camera, &draw); }

    CcStatus set_bodies(const CcBody* bodies, size_t count) { return cc_popups_set_bodies(handle_.get(), bodies, count); }

    CcStatus set_targets(const CcTarget* targets, size_t count) { return cc_popups_set_targets(handle_.get(), targets, count); }

    CcStatus clear() { return cc_popups_clear(handle_.get()); }

    CcStatus set_logging(bool is_on) { return cc_popups_set_logging(handle_.get(), is_on ? 1 : 0); }

private:
    struct Free {
        void operator()(CcPopups* popups) const { cc_popups_free(popups); }
    };
    std::unique_ptr<CcPopups, Free> handle_;
};

}  // namespace curtaincall
