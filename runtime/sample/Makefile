# Builds the sample game as $(OUT)/sample. README.md lists what it needs.
OUT ?= ../target/sample
CARGO_BUILD ?= cargo rustc
LIBRARY ?= $(OUT)/release/libcurtaincall_runtime.a
CXXFLAGS ?= -O1 -Wall -Wextra
SOURCES := $(wildcard *.cpp *.hpp ../include/*)

.DELETE_ON_ERROR:

$(OUT)/sample: $(OUT)/main.o $(LIBRARY)
	$(CXX) -o $@ $^ $(LDFLAGS) -lEGL -lOpenGL -lpng -ldl -lm -pthread

$(OUT)/main.o: $(SOURCES) $(OUT)/vert.inc $(OUT)/frag.inc
	$(CXX) -std=c++17 $(CXXFLAGS) -I../include -I$(OUT) -c -o $@ main.cpp

# Cargo knows best whether there is anything to do.
$(LIBRARY): always
	$(CARGO_BUILD) --release --manifest-path ../Cargo.toml --target-dir $(OUT) --crate-type staticlib

# The HLSL becomes SPIR-V, then GLSL, and then a string of C++.
$(OUT)/%.inc: material.hlsl ../shaders/popups.ush Makefile
	mkdir -p $(OUT)
	glslangValidator --quiet -D -V -S $* -e $* -I../shaders -o $(OUT)/$*.spv $<
	spirv-cross --version 450 --combined-samplers-inherit-bindings --output $(OUT)/$*.glsl $(OUT)/$*.spv
	{ echo 'constexpr const char* $*_glsl = R"glsl('; cat $(OUT)/$*.glsl; echo ')glsl";'; } >$@

.PHONY: always
