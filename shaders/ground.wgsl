// Flagstones on what is level and brickwork on what is steep, with no textures.
//
// The position is projected along one of the world's axes onto a flat pattern. That is cut into
// courses of stones, and each stone takes its shade, tint and tilt from a hash of its place.

// Every cell size divides this, so the pattern has no seam where `eye_in_pattern` wraps.
const PATTERN_PERIOD_CM = 14400.0;
const FLAGSTONE_SIZE_CM = vec2f(120.0, 90.0);
const BRICK_SIZE_CM = vec2f(90.0, 45.0);
const STAIN_SIZE_CM = 40.0;
const GRAIN_SIZE_CM = 6.0;
// Both are measured inward from a stone's edge.
const JOINT_CM = 1.6;
const BEVEL_CM = 7.0;
// Keeps the joints between courses off round coordinates, where floors and steps tend to lie.
const COURSE_OFFSET_CM = 7.0;

const COOL_STONE = vec3f(0.135, 0.142, 0.15);
const WARM_STONE = vec3f(0.165, 0.148, 0.125);
// Darker walls make each step stand out from the tread below it.
const WALL_BRIGHTNESS = 0.62;
const JOINT_DARKENING = 0.72;
// A face is a floor if its normal's z is greater than this.
const FLOOR_NORMAL_Z = 0.6;

const PIT_RIM_BRIGHTNESS = 0.3;
const PIT_FADE_CM = 28.0;

struct Varyings {
    @builtin(position) clip: vec4f,
    @location(0) position: vec3f,
}

@vertex
fn vertex(@location(0) local: vec3f) -> Varyings {
    let rise = dot(local.xy, globals.ground_slope);
    let position = globals.ground_origin + local + vec3f(0.0, 0.0, rise);
    return Varyings(to_clip(position), position);
}

// A grid's cells are numbered anew in each repeat of the pattern.
fn wrapped(cell: vec2f, cell_size_cm: vec2f) -> vec2u {
    let cells_per_period = PATTERN_PERIOD_CM / cell_size_cm;
    return vec2u(vec2i(cell - cells_per_period * floor(cell / cells_per_period)));
}

// Thirty random bits for each of four cells.
fn hashes(columns: vec4u, rows: vec4u) -> vec4u {
    var bits = columns * 0x9e3779b1u + rows * 0x85ebca77u;
    bits = (bits ^ (bits >> vec4u(15u))) * 0x2c1b3c6du;
    return bits ^ (bits >> vec4u(13u));
}

// The lowest ten bits of each, from 0 to 1.
fn to_shares(bits: vec4u) -> vec4f {
    return vec4f(vec4i(bits & vec4u(1023u))) * (1.0 / 1023.0);
}

// Three numbers from 0 to 1 for a cell of a grid.
fn cell_random(cell: vec2f, cell_size_cm: vec2f) -> vec3f {
    let place = wrapped(cell, cell_size_cm);
    return to_shares(hashes(place.xxxx, place.yyyy) >> vec4u(0u, 10u, 20u, 0u)).xyz;
}

// Smooth noise from -0.5 to 0.5.
fn value_noise(point_cm: vec2f, cell_side_cm: f32) -> f32 {
    let in_cells = point_cm / cell_side_cm;
    let cell = floor(in_cells);
    let blend = smoothstep(vec2f(0.0), vec2f(1.0), in_cells - cell);
    let ends = vec4u(wrapped(cell, vec2f(cell_side_cm)), wrapped(cell + 1.0, vec2f(cell_side_cm)));
    let corners = to_shares(hashes(ends.xzxz, ends.yyww));
    let rows = mix(corners.xz, corners.yw, blend.x);
    return mix(rows.x, rows.y, blend.y) - 0.5;
}

// The pit is only painted on. It is darker the deeper the eye's ray would meet the shaft's wall.
fn pit_brightness(position: vec3f) -> f32 {
    let from_centre = position.xy - globals.pit_centre.xy;
    let radius = globals.pit_radius_cm;
    let inside_squared = radius * radius - dot(from_centre, from_centre);
    var brightness = 1.0;
    if inside_squared > 0.0 && abs(position.z - globals.pit_centre.z) <= radius {
        // Seen from above, the ray goes on from here until it leaves the circle.
        let from_eye_cm = length(position.xy) + 1e-3;
        let past_centre_cm = dot(from_centre, position.xy / from_eye_cm);
        let to_wall_cm = sqrt(past_centre_cm * past_centre_cm + inside_squared) - past_centre_cm;
        let depth_cm = to_wall_cm * abs(position.z) / from_eye_cm;
        brightness = PIT_RIM_BRIGHTNESS * exp(-depth_cm / PIT_FADE_CM);
    }
    return brightness;
}

struct Stonework {
    color: vec3f,
    // How much of the pixel is the joint between stones.
    joint: f32,
    // How far the normal leans along the pattern's x and y.
    tilt: vec2f,
}

// The pattern at a point, with courses running along x. Detail smaller than a pixel fades to its
// average instead of shimmering.
fn stonework(point_cm: vec2f, stone_size_cm: vec2f) -> Stonework {
    let pixel_cm = fwidth(point_cm) + 1e-4;
    let longer_pixel_cm = max(pixel_cm.x, pixel_cm.y);

    // Each course slides along by its own amount. Any fixed column serves to hash it.
    let course = floor(point_cm.y / stone_size_cm.y);
    let slide = cell_random(vec2f(7.0, course), stone_size_cm).x;
    let in_stones = point_cm / stone_size_cm + vec2f(slide, 0.0);
    let random = cell_random(floor(in_stones), stone_size_cm);
    let from_centre_cm = (fract(in_stones) - 0.5) * stone_size_cm;
    // The stain also makes the edges wander.
    let stain = value_noise(point_cm, STAIN_SIZE_CM);
    let to_edge_cm = stone_size_cm * 0.5 - abs(from_centre_cm) + stain * 1.6;

    let joints = saturate((JOINT_CM - to_edge_cm) / pixel_cm + 0.5) * saturate(2.0 * JOINT_CM / pixel_cm);
    let bevel = saturate(1.0 - to_edge_cm / BEVEL_CM) * sign(from_centre_cm) * saturate(BEVEL_CM / pixel_cm - 0.5);
    let variety = saturate(stone_size_cm.y / longer_pixel_cm * 0.3 - 0.3);
    let grain = value_noise(point_cm, GRAIN_SIZE_CM) * saturate(4.0 / longer_pixel_cm - 0.6);

    let tilt = bevel * 0.4 + (random.yz - 0.5) * 0.12 * variety;
    let tint = mix(COOL_STONE, WARM_STONE, mix(0.5, random.y, variety));
    let brightness = 1.0 + ((random.x - 0.5) * 0.55 + stain * 0.4) * variety + grain * 0.22;
    return Stonework(tint * brightness, max(joints.x, joints.y), tilt);
}

@fragment
fn fragment(in: Varyings) -> @location(0) vec4f {
    let true_normal = face_normal(in.position);
    let is_floor = abs(true_normal.z) > FLOOR_NORMAL_Z;
    // The choice is made a little off the diagonal, where a pillar's face would flicker.
    let runs_along_y = is_floor || abs(true_normal.x) > 0.9 * abs(true_normal.y);
    let pattern_x = select(vec3f(1.0, 0.0, 0.0), vec3f(0.0, 1.0, 0.0), runs_along_y);
    let pattern_y = select(vec3f(0.0, 0.0, 1.0), vec3f(1.0, 0.0, 0.0), is_floor);

    let in_pattern = in.position + globals.eye_in_pattern;
    let point_cm = vec2f(dot(in_pattern, pattern_x), dot(in_pattern, pattern_y) + COURSE_OFFSET_CM);
    let stone = stonework(point_cm, select(BRICK_SIZE_CM, FLAGSTONE_SIZE_CM, is_floor));

    let shading_normal = normalize(true_normal + pattern_x * stone.tilt.x + pattern_y * stone.tilt.y);
    let albedo = stone.color * select(WALL_BRIGHTNESS, 1.0, is_floor) * (1.0 - JOINT_DARKENING * stone.joint);
            let surface = Surface(in.position, in.clip.xy, shading_normal, true_normal, albedo * pit_brightness(in.position), vec3f(0.0), 1.0, 1.0, vec3f(0.0), Toon());
    return vec4f(shade(surface), AS_LIGHT);
}
