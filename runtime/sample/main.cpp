// A game with nothing in it but damage numbers. README.md says how to run it.

#include <atomic>
#include <chrono>
#include <cstdlib>
#include <iostream>
#include <thread>

#include "curtaincall_popups.hpp"
#include "data_folder.hpp"
#include "painter.hpp"
#include "script.hpp"

namespace {

using Clock = std::chrono::steady_clock;

constexpr size_t DAMAGE_THREADS = 4;
constexpr std::chrono::milliseconds FRAME_TIME{33};

const char* const USAGE =
    "Usage: sample frame DATA HITS OUT.png\n"
    "       sample live DATA HITS OUT.png LOG SECONDS\n";

// Nothing that the runtime reports need stop a game.
bool report(CcStatus status) {
    if (status != CC_OK) std::cerr << "sample: " + std::string(cc_last_error()) + "\n";
    return status == CC_OK;
}

// Threads that each deal a share of the hits, as a game's damage does.
class DamageThreads {
public:
    // `deal` is given the index of its thread's first hit, and a flag that asks it to stop.
    template <typename Deal>
    explicit DamageThreads(Deal deal) {
        for (size_t first = 0; first < DAMAGE_THREADS; ++first) threads_.emplace_back(deal, first, std::cref(is_over_));
    }

    ~DamageThreads() {
        is_over_ = true;
        for (std::thread& thread : threads_) thread.join();
    }

private:
    std::atomic<bool> is_over_{false};
    std::vector<std::thread> threads_;
};

void push_all(const curtaincall::Popups& popups, const Script& script) {
    const DamageThreads threads([&](size_t first, const std::atomic<bool>&) {
        for (size_t index = first; index < script.hits.size(); index += DAMAGE_THREADS) report(popups.push(script.hits[index]));
    });
}

bool draw_one_frame(curtaincall::Popups& popups, const Script& script, Painter& painter, const std::string& out) {
    push_all(popups, script);
    CcDraw draw{};
    const bool is_whole = report(popups.tick(script.now, script.camera, draw));
    write_png(out, painter.draw(draw));
    return is_whole;
}

// Plays the script again and again, in real time.
void play(curtaincall::Popups& popups, const Script& script, Painter& painter, DataFolder& data, const std::string& out,
          const std::string& log_path, double seconds) {
    std::ofstream log(log_path, std::ios::binary);
    if (!log) throw std::runtime_error(log_path + " cannot be written");
    popups.set_logging(true);

    const auto clock = [start = Clock::now()] { return std::chrono::duration<double>(Clock::now() - start).count(); };
    const DamageThreads threads([&](size_t first, const std::atomic<bool>& is_over) {
        for (int round = 0; first < script.hits.size() && !is_over; ++round) {
            for (size_t index = first; index < script.hits.size(); index += DAMAGE_THREADS) {
                CcHit hit = script.hits[index];
                hit.time += round * script.now;
                while (!is_over && clock() < hit.time) std::this_thread::sleep_for(std::chrono::milliseconds(5));
                report(popups.push(hit));
            }
        }
    });

    while (clock() < seconds) {
        const auto next_frame = Clock::now() + FRAME_TIME;
        try {
            if (data.has_changed()) painter.set_atlas(data.load_into(popups));
        } catch (const std::runtime_error& error) {
            std::cerr << "sample: keeping the old data, since " << error.what() << "\n";
        }
        CcDraw draw{};
        report(popups.tick(clock(), script.camera, draw));
        log.write(draw.log, static_cast<std::streamsize>(draw.log_size)).flush();
        write_png(out, painter.draw(draw));
        std::this_thread::sleep_until(next_frame);
    }
}

}  // namespace

int main(int count, char** values) try {
    const std::vector<std::string> arguments(values + 1, values + count);
    const bool is_live = arguments.size() == 6 && arguments[0] == "live" && std::atof(arguments[5].c_str()) > 0;
    if (!is_live && !(arguments.size() == 4 && arguments[0] == "frame")) {
        std::cerr << USAGE;
        return 2;
    }
    curtaincall::Popups popups;
    DataFolder data(arguments[1]);
    const Atlas atlas = data.load_into(popups);
    const Script script = read_script(arguments[2], popups);
    Painter painter(script.camera.width, script.camera.height, script.ground);
    painter.set_atlas(atlas);

    if (!is_live) return draw_one_frame(popups, script, painter, arguments[3]) ? 0 : 1;
    play(popups, script, painter, data, arguments[3], arguments[4], std::atof(arguments[5].c_str()));
    return 0;
} catch (const std::exception& error) {
    std::cerr << "sample: " << error.what() << "\n";
    return 1;
}
