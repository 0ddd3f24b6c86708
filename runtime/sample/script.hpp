// A file of hits and a camera, such as a hand-off's proof/hits.tsv. It stands in for a game's fight.
#pragma once

#include <fstream>
#include <sstream>
#include <stdexcept>
#include <string>
#include <vector>

#include "curtaincall_popups.hpp"

struct Script {
    CcCamera camera{};
    // In sRGB, from 0 to 255.
    int ground[3] = {};
    // The time of the frame, in seconds.
    double now = 0;
    std::vector<CcHit> hits;
};

// The rest of a hit's line is its tags, each a column and then a value.
inline CcHit read_hit(std::istream& line, const curtaincall::Popups& popups) {
    CcHit hit{};
    line >> hit.time >> hit.target >> hit.source >> hit.amount >> hit.max_health;
    line >> hit.place[0] >> hit.place[1] >> hit.place[2] >> hit.enemy_type >> hit.radius >> hit.half_height >> hit.flags;
    for (CcTag& tag : hit.tags) {
        std::string column, value;
        if (!line.good() || (line >> std::ws).eof()) break;
        std::getline(std::getline(line, column, '\t'), value, '\t');
        tag = popups.tag(column.c_str(), value.c_str());
    }
    return hit;
}

inline Script read_script(const std::string& path, const curtaincall::Popups& popups) {
    std::ifstream file(path);
    if (!file) throw std::runtime_error(path + " cannot be read");
    Script script;
    CcCamera& camera = script.camera;
    int number = 0;
    for (std::string text; std::getline(file, text);) {
        ++number;
        std::istringstream line(text);
        std::string key;
        if (!(line >> key) || key[0] == '#') continue;
        if (key == "size") line >> camera.width >> camera.height;
        else if (key == "location") line >> camera.location[0] >> camera.location[1] >> camera.location[2];
        else if (key == "rotation") line >> camera.rotation[0] >> camera.rotation[1] >> camera.rotation[2];
        else if (key == "fov") line >> camera.fov;
        else if (key == "ground") line >> script.ground[0] >> script.ground[1] >> script.ground[2];
        else if (key == "now") line >> script.now;
        else if (key == "hit") script.hits.push_back(read_hit(line, popups));
        else line.setstate(std::ios::failbit);
        if (line.fail()) throw std::runtime_error(path + ": line " + std::to_string(number) + " cannot be read");
    }
    if (!(script.now > 0)) throw std::runtime_error(path + ": it needs a line of `now`, with a time after 0");
    // The picture has no interface for popups to keep clear of, and a null pointer would ask for the exported one.
    static const float no_boxes[1][4] = {};
    camera.hud = no_boxes;
    return script;
}
