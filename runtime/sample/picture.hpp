// Pictures of four bytes a pixel, in PNG files.
#pragma once

#include <png.h>

#include <cstdint>
#include <filesystem>
#include <stdexcept>
#include <vector>

struct Picture {
    uint32_t width = 0, height = 0;
    // From the top row down.
    std::vector<uint8_t> rgba;
};

inline Picture read_png(const std::filesystem::path& path) {
    png_image image{};
    image.version = PNG_IMAGE_VERSION;
    if (png_image_begin_read_from_file(&image, path.c_str())) {
        image.format = PNG_FORMAT_RGBA;
        Picture picture{image.width, image.height, std::vector<uint8_t>(size_t{4} * image.width * image.height)};
        if (png_image_finish_read(&image, nullptr, picture.rgba.data(), 0, nullptr)) return picture;
    }
    throw std::runtime_error(path.string() + ": " + image.message);
}

// It replaces the file in one step, so that a viewer never reads half of a frame.
inline void write_png(const std::filesystem::path& path, const Picture& picture) {
    png_image image{};
    image.version = PNG_IMAGE_VERSION;
    image.width = picture.width;
    image.height = picture.height;
    image.format = PNG_FORMAT_RGBA;
    image.flags = PNG_IMAGE_FLAG_FAST;
    const std::string draft = path.string() + ".part";
    if (!png_image_write_to_file(&image, draft.c_str(), 0, picture.rgba.data(), 0, nullptr)) {
        throw std::runtime_error(path.string() + ": " + image.message);
    }
    std::filesystem::rename(draft, path);
}
