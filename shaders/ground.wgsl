// Flagstones on what is level and brickwork on what is steep, with no textures.

// Every stone size divides this, so the pattern has no seam where `pattern_origin` wraps.
const PATTERN_PERIOD = 14400.0;
const FLAGSTONE = vec2f(120.0, 90.0);
const BRICK = vec2f(90.0, 45.0);
const JOINT = 1.6;
const BEVEL = 7.0;

struct Varyings {
    @builtin(position) clip: vec4f,
    @location(0) position: vec3f,
}

@vertex
fn vertex(@location(0) local: vec3f) -> Varyings {
    let position = globals.ground_origin + local + vec3f(0.0, 0.0, dot(local.xy, globals.ground_slope));
    return Varyings(to_clip(position), position);
}

fn cell_random(cell: vec2f, size: vec2f) -> vec3f {
    let count = PATTERN_PERIOD / size;
    let wrapped = vec2u(cell - count * floor(cell / count));
    var bits = wrapped.x * 0x9e3779b1u + wrapped.y * 0x85ebca77u;
    bits = (bits ^ (bits >> 15u)) * 0x2c1b3c6du;
    bits ^= bits >> 13u;
    return vec3f(vec3u(bits, bits >> 10u, bits >> 20u) & vec3u(1023u)) / 1023.0;
}

fn mottle(at: vec2f, size: f32) -> f32 {
    let cell = floor(at / size);
    let blend = smoothstep(vec2f(0.0), vec2f(1.0), at / size - cell);
    let sizes = vec2f(size);
    let low = mix(cell_random(cell, sizes).x, cell_random(cell + vec2f(1.0, 0.0), sizes).x, blend.x);
    let high = mix(cell_random(cell + vec2f(0.0, 1.0), sizes).x, cell_random(cell + 1.0, sizes).x, blend.x);
    return mix(low, high, blend.y) - 0.5;
}

// How much light comes back from the pit's shaft, by how deep the eye's ray meets its wall.
fn pit_shade(position: vec3f) -> f32 {
    let from_centre = position.xy - globals.pit.xy;
    let radius = globals.pit.w;
    let inside = radius * radius - dot(from_centre, from_centre);
    if inside <= 0.0 || abs(position.z - globals.pit.z) > radius {
        return 1.0;
    }
    let run = length(position.xy) + 1e-3;
    let along = dot(from_centre, position.xy / run);
    let depth = (sqrt(along * along + inside) - along) * abs(position.z) / run;
    return 0.3 * exp(-depth / 28.0);
}

@fragment
fn fragment(in: Varyings) -> @location(0) vec4f {
    let face = face_normal(in.position);

    let is_floor = abs(face.z) > 0.6;
    // Off the diagonal, where a pillar's face would flicker between the two.
    let runs_along_y = is_floor || abs(face.x) > 0.9 * abs(face.y);
    let along = select(vec3f(1.0, 0.0, 0.0), vec3f(0.0, 1.0, 0.0), runs_along_y);
    let across = select(vec3f(0.0, 0.0, 1.0), vec3f(1.0, 0.0, 0.0), is_floor);
    let size = select(BRICK, FLAGSTONE, is_floor);
    let world = in.position + globals.pattern_origin;
    let at = vec2f(dot(world, along), dot(world, across) + 7.0);
    let pixel = fwidth(at) + 1e-4;

    let course = floor(at.y / size.y);
    let in_stones = at / size + vec2f(cell_random(vec2f(7.0, course), size).x, 0.0);
    let stone = cell_random(floor(in_stones), size);
    let from_centre = (fract(in_stones) - 0.5) * size;
    let stain = mottle(at, 40.0);
    let to_edge = size * 0.5 - abs(from_centre) + stain * 1.6;

    // Detail smaller than a pixel fades to its average instead of shimmering.
    let joints = saturate((JOINT - to_edge) / pixel + 0.5) * saturate(2.0 * JOINT / pixel);
    let bevel = saturate(1.0 - to_edge / BEVEL) * sign(from_centre) * saturate(BEVEL / pixel - 0.5);
    let stone_detail = saturate(size.y / max(pixel.x, pixel.y) * 0.3 - 0.3);
    let grain = mottle(at, 6.0) * saturate(4.0 / max(pixel.x, pixel.y) - 0.6);

    let tilt = bevel * 0.4 + (stone.yz - 0.5) * 0.12 * stone_detail;
    let normal = normalize(face + along * tilt.x + across * tilt.y);
    let tint = mix(vec3f(0.135, 0.142, 0.15), vec3f(0.165, 0.148, 0.125), mix(0.5, stone.y, stone_detail));
    let shade = 1.0 + ((stone.x - 0.5) * 0.55 + stain * 0.4) * stone_detail + grain * 0.22;
    // Darker walls make each step stand out from the tread below it.
    let albedo = tint * shade * select(0.62, 1.0, is_floor) * (1.0 - 0.72 * max(joints.x, joints.y));
    return finish(albedo * pit_shade(in.position) * incoming_light(in.position, normal, face), in.position);
}
