// Checks the headers against the answers that Curtain Call wrote for the exported values. Run it in this folder:
//
//     c++ -std=c++17 -ffp-contract=off self_test.cpp -o self_test && ./self_test
//
// Spreading picks among places on a grid, so a compiler that fuses or reorders sums may pick a neighbouring one.
// With Visual C++, use /std:c++17 /EHsc /fp:precise.

#include <cstdlib>
#include <fstream>
#include <iomanip>
#include <iostream>

#include "photo_values.h"
#include "popup_values.h"

using namespace curtaincall;

namespace {

constexpr double kTolerance = 0.01;

// Numbers and quoted strings, one after another.
class Answers {
public:
    explicit Answers(const char* path) : path_(path), file_(path, std::ios::binary) {}

    template <typename T = double>
    T next() {
        T value{};
        file_ >> value;
        check_read();
        return value;
    }

    std::string next_text() {
        std::string text;
        file_ >> std::quoted(text);
        check_read();
        return text;
    }

    Vec3 next_vec3() { return {next(), next(), next()}; }

    void begin_case(const char* noun, size_t number) { case_ = noun + (" " + std::to_string(number)); }

    void expect_near(const char* what, double found) {
        const double expected = next();
        if (!(std::abs(found - expected) <= kTolerance)) fail(what, found, expected);
    }

    void expect_text(const char* what, const std::string& found) {
        const std::string expected = next_text();
        if (found != expected) fail(what, found, expected);
    }

private:
    void check_read() const {
        if (file_) return;
        std::cerr << path_ << " is missing or damaged. Run this in the hand-off's code folder.\n";
        std::exit(2);
    }

    template <typename T>
    void fail(const char* what, const T& found, const T& expected) const {
        std::cerr << std::setprecision(10) << "In " << case_ << ", " << what << " is " << found << ", and should be " << expected << "\n";
        std::exit(1);
    }

    std::string path_, case_;
    std::ifstream file_;
};

void check_photos() {
    const PhotoSettings settings = photo_settings();
    Answers answers("photo_answers.txt");
    std::vector<Body> bodies(answers.next<size_t>());
    for (Body& body : bodies) {
        body = {answers.next(), answers.next(), answers.next_vec3(), answers.next_vec3(), answers.next() == 1,
                std::vector<Vec3>(answers.next<size_t>())};
        for (Vec3& corner : body.hull) corner = answers.next_vec3();
    }

    const size_t party_count = answers.next<size_t>();
    for (size_t party = 1; party <= party_count; ++party) {
        answers.begin_case("party", party);
        Site site{answers.next_vec3(), answers.next(), {}};
        const double screen = answers.next();
        site.trace_down = [plane = answers.next_vec3()](const Vec3& start, double length) {
            const double ground = dot(plane, {start[0], start[1], 1});
            return ground <= start[2] && start[2] - ground <= length ? std::optional(ground) : std::nullopt;
        };
        std::vector<Member> members(answers.next<size_t>());
        for (Member& member : members) {
            member = {answers.next<std::int64_t>(), answers.next<std::int64_t>(), answers.next<bool>(), bodies.at(answers.next<size_t>())};
        }

        const auto slots = line_up(settings, members, site);
        for (const Slot& slot : slots) {
            answers.expect_near("the member in a slot", static_cast<double>(slot.member - members.data()));
            for (double part : slot.feet) answers.expect_near("a member's place", part);
            answers.expect_near("a member's yaw", slot.yaw);
        }
        for (double part : fit_camera(settings, slots, site.yaw, screen).location) answers.expect_near("the camera's place", part);
    }
    std::cout << party_count << " parties agree with Curtain Call.\n";
}

Hit next_hit(Answers& answers, const PopupSettings& settings) {
    Hit hit;
    hit.time = answers.next<Microseconds>();
    for (double* number : {&hit.amount, &hit.max_health, &hit.target_radius}) *number = answers.next();
    for (bool* flag : {&hit.is_critical, &hit.is_heal, &hit.is_own, &hit.is_on_party}) *flag = answers.next<bool>();
    for (std::int64_t* entity : {&hit.source, &hit.target}) *entity = answers.next<std::int64_t>();
    const size_t owner = answers.next<size_t>();
    hit.settings = owner == 0 ? &settings.others : owner == 1 ? &settings.party : &settings.enemy_types.at(owner - 2);
    hit.location = answers.next_vec3();
    hit.word = answers.next_text();
    for (size_t left = answers.next<size_t>(); left > 0; --left) {
        const std::string column = answers.next_text();
        hit.cells[column] = answers.next_text();
    }
    return hit;
}

std::string text_of(const PopupSettings& settings, const Popup& popup) {
    std::string text = popup.look.before;
    if (popup.look.has_number) {
        for (const std::string& digit : number_text(settings, popup.value)) text += digit;
    }
    return text + popup.look.after;
}

void check_popups() {
    const PopupSettings settings = popup_settings();
    Answers answers("popup_answers.txt");
    View view{answers.next_vec3(), {answers.next_vec3(), answers.next_vec3(), answers.next_vec3()}, {answers.next(), answers.next()}, {}};
    view.covered.resize(answers.next<size_t>());
    for (Box& box : view.covered) box = {answers.next<float>(), answers.next<float>(), answers.next<float>(), answers.next<float>()};

    Popups popups(settings);
    const size_t hit_count = answers.next<size_t>();
    for (size_t number = 1; number <= hit_count; ++number) {
        answers.begin_case("hit", number);
        const Hit hit = next_hit(answers, settings);
        popups.forget_until(hit.time);
        const Popup* popup = popups.take(hit, view);
        answers.expect_near("whether there is a popup", popup != nullptr);
        if (popup == nullptr) continue;
        answers.expect_near("the popup's first hit", popup->id);
        answers.expect_near("its tier", popup->look.tier);
        answers.expect_text("its text", text_of(settings, *popup));
        answers.expect_near("its look", static_cast<double>(popups.row_of(popup->look)));
        answers.expect_near("its lane", popup->lane);
        const auto shown = show(settings, view, *popup, hit.time + popup->lifetime() / 3);
        answers.expect_near("whether it shows", shown.has_value());
        if (!shown) continue;
        for (float edge : {shown->box.left, shown->box.top, shown->box.right, shown->box.bottom}) answers.expect_near("its box", edge);
    }
    std::cout << hit_count << " hits agree with Curtain Call, and end in " << popups.sprites().size() << " sprites.\n";
}

}  // namespace

int main() {
    check_photos();
    check_popups();
}
