// A hand-off's data folder, and whether it has changed.
#pragma once

#include <filesystem>
#include <fstream>
#include <iterator>
#include <stdexcept>
#include <string>
#include <vector>

#include "curtaincall_popups.hpp"
#include "picture.hpp"

struct Atlas {
    Picture distances, paints;
};

class DataFolder {
public:
    explicit DataFolder(const std::filesystem::path& path) : path_(path) {}

    bool has_changed() const { return write_times() != loaded_times_; }

    // On an error it throws, and the popups keep the data that they had.
    Atlas load_into(curtaincall::Popups& popups) {
        // The times are taken first, so that a file that is replaced meanwhile is loaded again.
        loaded_times_ = write_times();
        Atlas atlas{read_png(path_ / "glyphs.png"), read_png(path_ / "paints.png")};
        if (popups.load(contents("popups.json"), contents("glyphs.json")) != CC_OK) throw std::runtime_error(cc_last_error());
        return atlas;
    }

private:
    std::vector<std::filesystem::file_time_type> write_times() const {
        std::vector<std::filesystem::file_time_type> times;
        for (const char* name : {"popups.json", "glyphs.json", "glyphs.png", "paints.png"}) {
            std::error_code is_missing;
            times.push_back(std::filesystem::last_write_time(path_ / name, is_missing));
        }
        return times;
    }

    std::string contents(const char* name) const {
        std::ifstream file(path_ / name, std::ios::binary);
        if (!file) throw std::runtime_error((path_ / name).string() + " cannot be read");
        return {std::istreambuf_iterator<char>(file), {}};
    }

    std::filesystem::path path_;
    std::vector<std::filesystem::file_time_type> loaded_times_;
};
