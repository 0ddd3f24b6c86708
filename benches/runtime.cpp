// Times a game's frame through the C interface: pushing its hits, one tick, and copying what must be uploaded.
// scripts/bench-runtime builds and runs it. With the headers of an older export on the include path, it times those too.
#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <iterator>
#include <random>
#include <string>
#include <vector>

#include "curtaincall_popups.h"
#if __has_include("popup_values.h")
#include "popup_values.h"
#include "popups.h"
#define HAS_OLD_HEADERS
#endif

namespace {

size_t allocations = 0;

constexpr int kFramesPerSecond = 60, kWarmFrames = 600, kTimedFrames = 300;
constexpr double kHitsPerSecond = 10'000, kHealth = 30'000;
// Many enemies, or merging would leave few popups alive.
constexpr uint64_t kTargets = 5'000;
const char* const kElements[] = {"fire", "water", "ice", "lightning", "wind"};
const char* const kEffects[] = {"Melt", "tick", "tick", "Burst", "tick", "tick", "Shatter", "tick"};

struct MadeUpHit {
    double time, amount, place[3];
    uint64_t target;
    bool is_critical;
    size_t element, effect;
};
using Frame = std::vector<MadeUpHit>;

std::vector<Frame> made_up_frames() {
    std::mt19937_64 dice(1);
    std::vector<Frame> frames(kWarmFrames + kTimedFrames);
    for (double time = 0; time * kFramesPerSecond < frames.size(); time += 1 / kHitsPerSecond) {
        const uint64_t target = dice() % kTargets;
        const double ahead = 800.0 + target / 100 * 40, aside = target % 100 * 16.0 - 800;
        frames[static_cast<size_t>(time * kFramesPerSecond)].push_back(
            {time, 1000.0 + dice() % 29'000, {ahead, aside, 90}, target + 1, dice() % 10 == 0,
             dice() % std::size(kElements), dice() % std::size(kEffects)});
    }
    return frames;
}

// The mean milliseconds of a steady frame, so that a rare slow one counts.
template <class Play>
double time_frames(const std::vector<Frame>& frames, Play play) {
    auto start = std::chrono::steady_clock::now();
    for (size_t index = 0; index < frames.size(); ++index) {
        if (index == kWarmFrames) start = std::chrono::steady_clock::now(), allocations = 0;
        play(frames[index], (index + 1.0) / kFramesPerSecond);
    }
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count() / kTimedFrames;
}

void expect_ok(CcStatus status) {
    if (status == CC_OK) return;
    std::fprintf(stderr, "%s\n", cc_last_error());
    std::exit(1);
}

std::string read(const std::string& path) {
    std::ifstream file(path, std::ios::binary);
    return {std::istreambuf_iterator<char>(file), {}};
}

double time_runtime(const std::vector<Frame>& frames, const std::string& data) {
    const std::string tuned = read(data + "/popups.json"), glyphs = read(data + "/glyphs.json");
    const CcPopupFiles files{tuned.data(), tuned.size(), glyphs.data(), glyphs.size()};
    CcPopups* popups = nullptr;
    expect_ok(cc_popups_new(&files, 16'384, &popups));
    CcTag elements[std::size(kElements)], effects[std::size(kEffects)];
    for (size_t it = 0; it < std::size(kElements); ++it) expect_ok(cc_popups_tag(popups, "element", kElements[it], &elements[it]));
    for (size_t it = 0; it < std::size(kEffects); ++it) expect_ok(cc_popups_tag(popups, "effect", kEffects[it], &effects[it]));

    const CcCamera camera{{0, 0, 500}, {-15, 0, 0}, 90, 1920, 1080, nullptr, 0};
    constexpr size_t kBytesPerPixel = 8;
    std::vector<char> staging(16'384 * 64);
    CcDraw draw{};
    size_t uploaded = 0;
    const double ms = time_frames(frames, [&](const Frame& frame, double now) {
        for (const MadeUpHit& it : frame) {
            const CcHit hit{it.time, it.target, 1, it.amount, kHealth, {it.place[0], it.place[1], it.place[2]}, 0, 40,
                            it.is_critical ? uint32_t{CC_CRITICAL} : 0, {elements[it.element], effects[it.effect]}, 90};
            expect_ok(cc_popups_push(popups, &hit));
        }
        expect_ok(cc_popups_tick(popups, now, &camera, &draw));
        uploaded = 0;
        std::for_each(draw.changed, draw.changed + draw.changed_count, [&](const CcRegion& region) {
            const size_t first = (region.y * draw.records.width + region.x) * kBytesPerPixel;
            const size_t size = region.width * region.height * kBytesPerPixel;
            std::memcpy(&staging[uploaded], static_cast<const char*>(draw.records.pixels) + first, size);
            uploaded += size;
        });
    });
    std::printf("  runtime: %.4f ms a frame, %u live, %zu bytes uploaded in the last, %zu allocations in %d frames\n",
                ms, draw.live_count, uploaded, allocations, kTimedFrames);
    cc_popups_free(popups);
    return ms;
}

#ifdef HAS_OLD_HEADERS
double time_old_headers(const std::vector<Frame>& frames) {
    using namespace curtaincall;
    const PopupSettings settings = popup_settings();
    Popups popups(settings);
    const double down = 15 * M_PI / 180;
    View view;
    view.eye = {0, 0, 500};
    view.axes.forward = {std::cos(down), 0, -std::sin(down)};
    view.axes.right = {0, 1, 0};
    view.axes.up = {std::sin(down), 0, std::cos(down)};
    view.tangents = {1, 1080.0 / 1920};
    size_t uploaded = 0;
    const double ms = time_frames(frames, [&](const Frame& frame, double now) {
        for (const MadeUpHit& it : frame) {
            Hit hit;
            hit.time = from_seconds(it.time);
            hit.amount = it.amount, hit.max_health = kHealth, hit.is_critical = it.is_critical;
            hit.source = 1, hit.target = static_cast<int64_t>(it.target), hit.target_radius = 40;
            hit.settings = &settings.others;
            hit.location = {it.place[0], it.place[1], it.place[2]};
            hit.cells = {{"kind", "damage"}, {"side", "teammate"}, {"element", kElements[it.element]}, {"effect", kEffects[it.effect]}};
            popups.take(hit, view);
        }
        popups.forget_until(from_seconds(now));
        uploaded = popups.sprites().size() * sizeof(Sprite);
    });
    std::printf("  old headers: %.2f ms a frame, %zu bytes uploaded in the last\n", ms, uploaded);
    return ms;
}
#endif

}  // namespace

// The linker sends the library's allocations through these.
extern "C" {
void *__real_malloc(size_t), *__real_calloc(size_t, size_t), *__real_realloc(void*, size_t);
void* __wrap_malloc(size_t size) { return ++allocations, __real_malloc(size); }
void* __wrap_calloc(size_t count, size_t size) { return ++allocations, __real_calloc(count, size); }
void* __wrap_realloc(void* old, size_t size) { return ++allocations, __real_realloc(old, size); }
}

int main(int count, char** arguments) {
    if (count != 2) return std::fprintf(stderr, "Give the path of a hand-off's data folder.\n"), 2;
    const std::vector<Frame> frames = made_up_frames();
    [[maybe_unused]] const double ours = time_runtime(frames, arguments[1]);
#ifdef HAS_OLD_HEADERS
    std::printf("  %.0f times as fast\n", time_old_headers(frames) / ours);
#endif
}
