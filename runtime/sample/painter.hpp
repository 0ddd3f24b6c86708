// Draws what a tick gives, with OpenGL and no window. An engine does the same with its own textures and material.
#pragma once

#define GL_GLEXT_PROTOTYPES
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GL/glcorearb.h>

#include <cmath>
#include <stdexcept>

#include "curtaincall_popups.h"
#include "data_folder.hpp"
// The Makefile makes these two from material.hlsl.
#include "frag.inc"
#include "vert.inc"

class Painter {
public:
    Painter(uint32_t width, uint32_t height, const int (&ground)[3]) : width_(width), height_(height) {
        open_context();
        use_program();
        bind_target();
        for (int unit = 0; unit < UNIT_COUNT; ++unit) {
            GLuint texture = 0;
            glGenTextures(1, &texture);
            choose(unit);
            glBindTexture(GL_TEXTURE_2D, texture);
            glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, unit == PAINTS ? PAINT_LEVELS - 1 : 0);
            glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
            glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
            glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
        }
        // The shader's colours are premultiplied, and are blended in linear light.
        glEnable(GL_FRAMEBUFFER_SRGB);
        glEnable(GL_BLEND);
        glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
        glClearColor(linear(ground[0]), linear(ground[1]), linear(ground[2]), 1);
    }

    void set_atlas(const Atlas& atlas) {
        upload(DISTANCES, GL_RGBA8, atlas.distances);
        upload(PAINTS, GL_SRGB8_ALPHA8, atlas.paints);
        glGenerateMipmap(GL_TEXTURE_2D);
    }

    // It must be given every tick, since each tells only of its own changes.
    Picture draw(const CcDraw& draw) {
        upload(FRAME, draw.frame);
        if (revision_ == 0) upload(RECORDS, draw.records);
        for (size_t index = 0; index < draw.changed_count; ++index) upload_part(draw.records, draw.changed[index]);
        if (revision_ != draw.revision) {
            upload(LOOKS, draw.looks);
            upload(GLYPHS, draw.glyphs);
            upload(PHRASES, draw.phrases);
            revision_ = draw.revision;
        }
        glClear(GL_COLOR_BUFFER_BIT);
        glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, draw.quad_count);
        return read_back();
    }

private:
    // The registers of material.hlsl.
    enum Unit { FRAME, RECORDS, LOOKS, GLYPHS, PHRASES, DISTANCES, PAINTS, UNIT_COUNT };
    static constexpr int PAINT_LEVELS = 6;

    static float linear(int srgb) {
        const float share = static_cast<float>(srgb) / 255;
        return share <= 0.04045f ? share / 12.92f : std::pow((share + 0.055f) / 1.055f, 2.4f);
    }

    static void open_context() {
        const EGLint wanted[] = {EGL_CONTEXT_MAJOR_VERSION, 4, EGL_CONTEXT_MINOR_VERSION, 5, EGL_NONE};
        const EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, nullptr);
        const bool has_display = eglInitialize(display, nullptr, nullptr) && eglBindAPI(EGL_OPENGL_API);
        const EGLContext context = has_display ? eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, wanted) : nullptr;
        if (!context || !eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context)) {
            throw std::runtime_error("there is no OpenGL 4.5; install Mesa's EGL and its drivers");
        }
    }

    static void attach(GLuint program, GLenum stage, const char* source) {
        const GLuint shader = glCreateShader(stage);
        glShaderSource(shader, 1, &source, nullptr);
        glCompileShader(shader);
        char messages[2048] = {};
        glGetShaderInfoLog(shader, sizeof messages, nullptr, messages);
        GLint is_compiled = 0;
        glGetShaderiv(shader, GL_COMPILE_STATUS, &is_compiled);
        if (!is_compiled) throw std::runtime_error(messages);
        glAttachShader(program, shader);
    }

    static void use_program() {
        const GLuint program = glCreateProgram();
        attach(program, GL_VERTEX_SHADER, vert_glsl);
        attach(program, GL_FRAGMENT_SHADER, frag_glsl);
        glLinkProgram(program);
        glUseProgram(program);
        // OpenGL wants one even though the vertices have no attributes.
        GLuint vertices = 0;
        glGenVertexArrays(1, &vertices);
        glBindVertexArray(vertices);
    }

    void bind_target() const {
        GLuint color = 0, target = 0;
        glCreateRenderbuffers(1, &color);
        glNamedRenderbufferStorage(color, GL_SRGB8_ALPHA8, width_, height_);
        glCreateFramebuffers(1, &target);
        glNamedFramebufferRenderbuffer(target, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, color);
        glBindFramebuffer(GL_FRAMEBUFFER, target);
        glViewport(0, 0, width_, height_);
        // The top row then comes first, as it does in a file.
        glClipControl(GL_UPPER_LEFT, GL_ZERO_TO_ONE);
        if (glGetError() != GL_NO_ERROR) throw std::runtime_error("OpenGL cannot draw a picture of that size");
    }

    static void choose(int unit) { glActiveTexture(GL_TEXTURE0 + unit); }

    static void upload(Unit unit, GLint format, const Picture& picture) {
        choose(unit);
        glTexImage2D(GL_TEXTURE_2D, 0, format, picture.width, picture.height, 0, GL_RGBA, GL_UNSIGNED_BYTE, picture.rgba.data());
    }

    static void upload(Unit unit, const CcTable& table) {
        choose(unit);
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA16, table.width, table.height, 0, GL_RGBA, GL_UNSIGNED_SHORT, table.pixels);
    }

    static void upload_part(const CcTable& records, const CcRegion& part) {
        const uint16_t* first = static_cast<const uint16_t*>(records.pixels) + 4 * (size_t{part.y} * records.width + part.x);
        choose(RECORDS);
        glPixelStorei(GL_UNPACK_ROW_LENGTH, records.width);
        glTexSubImage2D(GL_TEXTURE_2D, 0, part.x, part.y, part.width, part.height, GL_RGBA, GL_UNSIGNED_SHORT, first);
        glPixelStorei(GL_UNPACK_ROW_LENGTH, 0);
    }

    Picture read_back() const {
        Picture picture{width_, height_, std::vector<uint8_t>(size_t{4} * width_ * height_)};
        glReadPixels(0, 0, width_, height_, GL_RGBA, GL_UNSIGNED_BYTE, picture.rgba.data());
        if (glGetError() != GL_NO_ERROR) throw std::runtime_error("OpenGL could not draw the frame");
        return picture;
    }

    uint32_t width_, height_;
    // The runtime's is never 0.
    uint32_t revision_ = 0;
};
