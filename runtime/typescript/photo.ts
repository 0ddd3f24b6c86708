// Where a party stands for its photo, and where the camera goes. It is a port of the runtime's
// `src/photo`, which `self_test.ts` holds it to. PHOTO.md is the guide.
//
// Lengths are in cm and angles in degrees, on Unreal's axes: X ahead, Y to the right and Z up.
// Start at `loadPhoto`, and then `lineUp` and `fitCamera` or `fitCameraToBounds`. A bad argument throws an Error.

export type Vec2 = [number, number];
export type Vec3 = [number, number, number];

/** Measured from the feet, as the character faces. */
export interface Body {
  radius: number;
  height: number;
  bounds_min: Vec3;
  bounds_max: Vec3;
  /** Whether the bounds stand for wings or weapons, which the exact and the adaptive fit then keep in frame. */
  has_own_bounds: boolean;
  /** The corners of the posed model's convex hull. With none, the body is its capsule. */
  hull: Vec3[];
  /** The clip that gives it this shape, and the seconds into it at which the photo begins. */
  clip?: { name: string; secs: number };
}

/** What can give a member another pose, from the one that wins. */
const STATIONS = ["mvp", "front", "back", "end", "twin"] as const;
type Station = (typeof STATIONS)[number];

/** A body in each of its poses. Twins take turns at the beats, each of which begins at another moment. */
interface Repertoire {
  body: Body;
  poses?: { station: Station | null; beat: number; body: Body }[];
}

export interface Member {
  body_type: number;
  role_id: number;
  is_mvp: boolean;
  /** With none, they have the body that was tuned for their role, or else for their body type. */
  body?: Body;
}

/** What `data/photo.json` holds. The fields are the scene's keys, which Curtain Call's manual explains. */
export interface PhotoSettings {
  formation: {
    shape: string;
    order: string;
    mvp_step: number;
    turn_in: number;
    v_depth: number;
    arc_radius: number;
    arc_wraps: string;
    two_rows_from: number;
    row_opening: number;
    /** Data of version 1 lacks these four, and a place's `up`. */
    row_depth?: number;
    rise?: number;
    mvp_rise?: number;
    carry_over?: boolean;
    space: number;
    z_offset: number;
    trace_up: number;
    trace_down: number;
    places: { party_size: number; slot: number; at: Vec2; up?: number; turn: number }[];
  };
  camera: {
    fit: string;
    /** Left, top, right and bottom. With none, it is the safe area above the results panel. */
    frame: number[] | null;
    fov: number;
    aspect: number;
    axis: string;
    min_distance: number;
    max_distance: number;
    margin: number;
    headroom: number;
    aim_height: number;
    pitch: number;
    /** Data of version 1 lacks these seven. */
    safe_areas?: { screen: number; edges: number[] }[];
    push?: number;
    drift?: number;
    move_time?: number;
    yaw?: number;
    roll?: number;
    height?: number | null;
    safe: number;
    screens: number[];
  };
  panel_height: number;
  badges?: { at: string; size: Vec2; gap: number }[];
  cast: {
    default_body: Body;
    body_types: ({ body_type: number } & Repertoire)[];
    roles: ({ role_id: number } & Repertoire)[];
  };
}

export interface Site {
  base: Vec3;
  yaw: number;
  /** The height at which a ray of this length, straight down from `start`, meets the ground. */
  traceDown(start: Vec3, length: number): number | undefined;
}

export interface Slot {
  member: Member;
  feet: Vec3;
  yaw: number;
  /** If their ray missed, they stand at the base point's height. */
  is_grounded: boolean;
  /** The height of the riser that the game must put under them, as wide as their capsule. The feet include it. */
  riser: number;
  /** Which of their poses they strike, where 0 is the usual one. `bodyOf` gives its clip. */
  pose: number;
}

/** A box along the world's axes, as GetActorBounds gives it. The extent is half the size. */
export interface Box {
  centre: Vec3;
  extent: Vec3;
}

export interface Camera {
  /** Where it comes to rest. `cameraAt` gives its way there. */
  location: Vec3;
  pitch: number;
  yaw: number;
  roll: number;
  /** From its resting place to where it starts, and the seconds that it takes to arrive. */
  start_offset: Vec3;
  move_time: number;
}

type Formation = PhotoSettings["formation"];
type Lens = PhotoSettings["camera"];
type Axes = { forward: Vec3; right: Vec3; up: Vec3 };
/** A member with the body that they turned out to have. */
type Sized = { given: Member; body: Body };
type Posed = { body: Body; feet: Vec3; yaw: number; riser: number };
type Place = { member: Sized; right: number; back: number; up: number; turn: number };
type Way = [start: Vec3, rest: Vec3];
/** The tangents of the angles at which a part of the picture starts and ends, with y up. */
type Frame = { low: Vec2; high: Vec2 };

/** The newest version of the data that this file reads. */
const VERSION = 2;
const MAX_MEMBERS = 8;
const BEATS = 3;
/** Places by hand make a front and a back row once they differ in depth by this much. */
const LEAST_ROW_DEPTH = 50;
const NEAR_PLANE = 10;
const MIN_FRAME_SIDE = 0.01;
/** Two screens whose aspects differ by less than this share have one shape. */
const SAME_SHAPE = 0.005;
/** A fit that looks up would sink into the floor, so it stops this far above the lowest feet. */
const LEAST_HEIGHT = 20;
/** A camera whose up is flatter than this cannot be raised by sliding along that. */
const LEAST_UPRIGHTNESS = 0.1;
/** With the horizon nearer than this to an edge of the frame, in tangents, it would take kilometres to clear that edge. */
const LEAST_GAIN = 0.01;
const EDGE_SLACK = 1e-6;
/** Turning moves the camera that the members turn to. After two rounds, too little is left to see. */
const TURN_IN_ROUNDS = 2;
/** Badges are measured in pixels of a screen whose shorter side has this many. */
const SHORT_SIDE = 1080;
/** Neighbouring badges keep this many of their own sizes apart, from middle to middle. */
const BADGE_PITCH = 1.04;
const RADIANS = Math.PI / 180;

const each = (of: (axis: number) => number): Vec3 => [of(0), of(1), of(2)];
const both = (of: (axis: number) => number): Vec2 => [of(0), of(1)];
const dot = (a: Vec3, b: Vec3): number => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
const sum = (numbers: number[]): number => numbers.reduce((a, b) => a + b, 0);
const extremes = (numbers: number[]): Vec2 => [Math.min(...numbers), Math.max(...numbers)];
const shortWay = (degrees: number): number => degrees - 360 * Math.ceil((degrees - 180) / 360);

function axesOf(pitch: number, yaw: number, roll = 0): Axes {
  const [sinPitch, cosPitch] = [Math.sin(pitch * RADIANS), Math.cos(pitch * RADIANS)];
  const [sinYaw, cosYaw] = [Math.sin(yaw * RADIANS), Math.cos(yaw * RADIANS)];
  const [sinRoll, cosRoll] = [Math.sin(roll * RADIANS), Math.cos(roll * RADIANS)];
  const [right, up] = [[-sinYaw, cosYaw, 0], [-sinPitch * cosYaw, -sinPitch * sinYaw, cosPitch]];
  return {
    forward: [cosPitch * cosYaw, cosPitch * sinYaw, sinPitch],
    right: each((i) => right[i] * cosRoll - up[i] * sinRoll),
    up: each((i) => up[i] * cosRoll + right[i] * sinRoll),
  };
}

function moved(from: Vec3, axes: Axes, [ahead, right, up]: Vec3): Vec3 {
  return each((i) => from[i] + axes.forward[i] * ahead + axes.right[i] * right + axes.up[i] * up);
}

function checkFinite(name: string, numbers: number[]): void {
  if (!numbers.every(Number.isFinite)) throw new Error(`${name} has a value that is not a finite number`);
}

// The data.

/** Takes the parsed `data/photo.json`. It checks the version and the parts, and trusts their values. */
export function loadPhoto(parsed: unknown): PhotoSettings {
  const data = (parsed ?? {}) as Partial<PhotoSettings> & { version?: unknown };
  if (typeof data.version === "number" && data.version > VERSION) {
    throw new Error(`photo.json: it has version ${data.version}, and this photo.ts reads up to ${VERSION}; use the one that came with it`);
  }
  const missing = (["version", "formation", "camera", "panel_height", "cast"] as const).find((key) => data[key] === undefined);
  if (missing) throw new Error(`photo.json: it has no ${missing}; export the hand-off again`);
  return data as PhotoSettings;
}

function repertoireOf({ cast }: PhotoSettings, member: Member): Repertoire {
  if (member.body) return { body: member.body };
  const listed = cast.roles.find((it) => it.role_id === member.role_id) ?? cast.body_types.find((it) => it.body_type === member.body_type);
  return listed ?? { body: cast.default_body };
}

/** A member in one of their poses. */
export function bodyOf(settings: PhotoSettings, member: Member, pose = 0): Body {
  const { body: usual, poses } = repertoireOf(settings, member);
  const body = poses?.[pose - 1]?.body ?? usual;
  checkFinite("a member's body", [body.radius, body.height, ...body.bounds_min, ...body.bounds_max]);
  return body;
}

// Formations. Each takes the members by rank, and gives their places by slot.

/** Even ranks fill the slots from the middle upward, and odd ranks the ones below it. */
function rankInSlot(slot: number, count: number): number {
  const middle = Math.floor(count / 2);
  return slot >= middle ? 2 * (slot - middle) : 2 * (middle - slot) - 1;
}

function centred(places: Place[]): Place[] {
  const middle = places[places.length - 1].right / 2;
  return places.map((place) => ({ ...place, right: place.right - middle }));
}

function straightLine(formation: Formation, ranked: Sized[]): Place[] {
  const members = ranked.map((_, slot) => ranked[rankInSlot(slot, ranked.length)]);
  let right = 0;
  const places = members.map((member, slot) => {
    if (slot > 0) right += members[slot - 1].body.radius + member.body.radius + formation.space;
    return { member, right, back: 0, up: 0, turn: 0 };
  });
  return centred(places);
}

/** The game's own formation, whose two ends step back by their radius. */
function row(formation: Formation, ranked: Sized[]): Place[] {
  const places = straightLine(formation, ranked);
  for (const end of [places[0], places[places.length - 1]]) end.back = end.member.body.radius;
  return places;
}

function v(formation: Formation, ranked: Sized[]): Place[] {
  const places = straightLine(formation, ranked);
  return places.map((place) => ({ ...place, back: formation.v_depth * Math.abs(place.right) }));
}

function arc(formation: Formation, ranked: Sized[]): Place[] {
  const places = straightLine(formation, ranked);
  const chords = places.slice(1).map((place, before) => place.right - places[before].right);
  // The circle grows, so that nobody wraps more than halfway round it.
  const radius = Math.max(formation.arc_radius, sum(chords.map(Math.abs)) / 2);
  const steps = chords.map((chord) => 2 * Math.asin(chord / (2 * radius)));
  const backward = formation.arc_wraps === "away" ? 1 : -1;
  return places.map((place, slot) => {
    const angle = sum(steps.slice(0, slot)) - sum(steps) / 2;
    return { ...place, right: radius * Math.sin(angle), back: backward * radius * (1 - Math.cos(angle)) };
  });
}

/** The shorter half takes the odd slots, in front, and the others look through the gaps. */
function twoRows(formation: Formation, ranked: Sized[]): Place[] {
  const count = ranked.length;
  if (count < formation.two_rows_from) return row(formation, ranked);
  const byHeight = [...ranked].sort((a, b) => a.body.height - b.body.height);
  const shorter = byHeight.slice(0, Math.floor(count / 2));
  const rows = [ranked.filter((it) => !shorter.includes(it)), ranked.filter((it) => shorter.includes(it))];
  const places: Place[] = ranked.map((member) => ({ member, right: 0, back: 0, up: 0, turn: 0 }));
  const outward = ranked.map((_, slot) => slot).sort((a, b) => rankInSlot(a, count) - rankInSlot(b, count));
  const taken = [0, 0];
  for (const slot of outward) places[slot].member = rows[slot % 2][taken[slot % 2]++];

  const radiusIn = (slot: number): number => places[slot].member.body.radius;
  const clearance = (a: number, b: number): number => radiusIn(a) + radiusIn(b) + formation.space;
  let depthSquared = 0;
  for (let slot = 1; slot < count; slot++) {
    const [front, back] = slot % 2 === 1 ? [slot, slot - 1] : [slot - 1, slot];
    let right = places[slot - 1].right + radiusIn(front) + formation.row_opening * radiusIn(back);
    if (slot >= 2) right = Math.max(right, places[slot - 2].right + clearance(slot, slot - 2));
    places[slot].right = right;
    const across = right - places[slot - 1].right;
    depthSquared = Math.max(depthSquared, Math.max(clearance(slot, slot - 1), 0) ** 2 - across ** 2);
  }
  return centred(places).map((place, slot) => ({ ...place, back: slot % 2 === 1 ? 0 : Math.sqrt(depthSquared) + (formation.row_depth ?? 0) }));
}

/** Enlarges the whole layout until no two capsules overlap. */
function spreadUntilClear(formation: Formation, places: Place[]): Place[] {
  if (formation.space < 0) return places;
  let scale = 1;
  places.forEach((a, slot) => {
    for (const b of places.slice(0, slot)) {
      const apart = Math.hypot(a.right - b.right, a.back - b.back);
      if (apart > 0) scale = Math.max(scale, (a.member.body.radius + b.member.body.radius) / apart);
    }
  });
  return places.map((place) => ({ ...place, right: place.right * scale, back: place.back * scale }));
}

/** A slot that has no place stays where it is, unless the whole party takes those of another size. */
function byHand(formation: Formation, places: Place[]): Place[] {
  const count = places.length;
  const ofSize = (size: number): Formation["places"] => formation.places.filter((it) => it.party_size === size);
  const whole = [8, 7, 6, 5, 4, 3, 2].filter((size) => ofSize(size).length === size);
  if (!formation.carry_over || ofSize(count).length > 0 || whole.length === 0) {
    return places.map((place, slot) => {
      const own = ofSize(count).find((it) => it.slot === slot);
      return own ? { member: place.member, right: own.at[0], back: own.at[1], up: own.up ?? 0, turn: own.turn } : place;
    });
  }
  // The places make a line from left to right. The party stands along it a place apart, from its
  // middle outward, and carries on straight past its ends.
  const nearest = whole.sort((a, b) => Math.abs(a - count) - Math.abs(b - count))[0];
  const line = ofSize(nearest).map((it) => [...it.at, it.up ?? 0, it.turn]).sort((a, b) => a[0] - b[0]);
  const carried = places.map(({ member }, slot) => {
    const along = slot + (nearest - count) / 2;
    const before = Math.min(Math.max(Math.floor(along), 0), nearest - 2);
    const [right, back, up, turn] = line[before].map((from, i) => from + (line[before + 1][i] - from) * (along - before));
    return { member, right, back, up: Math.max(up, 0), turn: Math.min(Math.max(turn, -90), 90) };
  });
  return spreadUntilClear(formation, carried);
}

function byRank(formation: Formation, members: Sized[]): Sized[] {
  const mvpFirst = formation.order === "mvp_first";
  return [...members].sort(
    ({ given: a }, { given: b }) =>
      (mvpFirst ? Number(b.is_mvp) - Number(a.is_mvp) : 0) || a.body_type - b.body_type || a.role_id - b.role_id,
  );
}

function arrange(formation: Formation, ranked: Sized[]): Place[] {
  const mvpFirst = formation.order === "mvp_first";
  const shapes: Record<string, typeof row> = { row, custom: row, v, arc, two_rows: twoRows };
  let places = shapes[formation.shape](formation, ranked);
  for (const place of places) {
    if (mvpFirst && place.member === ranked[0]) place.back -= formation.mvp_step;
  }
  if (formation.shape !== "row" && formation.shape !== "custom") places = spreadUntilClear(formation, places);
  const [foremost] = extremes(places.map((it) => it.back));
  for (const place of places) {
    const isFeatured = mvpFirst && place.member === ranked[0];
    place.up = (formation.rise ?? 0) * (place.back - foremost) + (isFeatured ? (formation.mvp_rise ?? 0) : 0);
  }
  return formation.shape === "custom" ? byHand(formation, places) : places;
}

/** The row that a slot is in, if the party stands in two. */
function rowOf(formation: Formation, places: Place[], slot: number): Station | undefined {
  if (formation.shape === "two_rows" && places.length >= formation.two_rows_from) return slot % 2 === 1 ? "front" : "back";
  const [foremost, rearmost] = extremes(places.map((it) => it.back));
  if (formation.shape !== "custom" || rearmost - foremost < LEAST_ROW_DEPTH) return undefined;
  return places[slot].back < (foremost + rearmost) / 2 ? "front" : "back";
}

function poseIn(settings: PhotoSettings, places: Place[], ranked: Sized[], slot: number): number {
  const { member, right } = places[slot];
  const poses = repertoireOf(settings, member.given).poses ?? [];
  // The MVP is the first of their role, wherever they stand.
  const twins = ranked.filter((it) => it.given.role_id === member.given.role_id);
  const twinsAhead = twins.sort((a, b) => Number(b.given.is_mvp) - Number(a.given.is_mvp)).indexOf(member);
  const row = rowOf(settings.formation, places, slot);
  const end = places.length > 1 && extremes(places.map((it) => it.right)).includes(right);
  const applies = { mvp: member.given.is_mvp, front: row === "front", back: row === "back", end, twin: twinsAhead > 0 };
  const station = STATIONS.find((it) => applies[it] && poses.some((pose) => pose.station === it)) ?? null;
  const find = (beat: number): number => 1 + poses.findIndex((it) => it.station === station && it.beat === beat);
  return find(twinsAhead % BEATS) || find(0);
}

/** Stands a party on the ground, in slot order. Every player gets the same answer, whatever their screen. */
export function lineUp(settings: PhotoSettings, members: Member[], site: Site): Slot[] {
  if (members.length > MAX_MEMBERS) throw new Error(`there are ${members.length} members, and the limit is ${MAX_MEMBERS}`);
  if (members.filter((it) => it.is_mvp).length > 1) throw new Error("more than one member is the MVP");
  checkFinite("the site", [...site.base, site.yaw]);
  if (members.length === 0) return [];
  const { formation } = settings;
  const ranked = byRank(formation, members.map((given) => ({ given, body: bodyOf(settings, given) })));
  const places = arrange(formation, ranked);
  const slots = places.map(({ member, right, back, up, turn }, slot): Slot => {
    const [x, y] = moved(site.base, axesOf(0, site.yaw), [-back, right, 0]);
    checkFinite("a place in the formation", [x, y]);
    const ground = site.traceDown([x, y, site.base[2] + formation.trace_up], formation.trace_down);
    const z = (ground ?? site.base[2]) + formation.z_offset + up;
    checkFinite("the traced height", [z]);
    const pose = poseIn(settings, places, ranked, slot);
    return { member: member.given, feet: [x, y, z], yaw: site.yaw + turn, is_grounded: ground !== undefined, riser: up, pose };
  });
  for (let round = 0; round < TURN_IN_ROUNDS && formation.turn_in > 0; round++) {
    const eye = fitCamera(settings, slots, site.yaw, settings.camera.aspect).location;
    slots.forEach((slot, index) => {
      const ownYaw = site.yaw + places[index].turn;
      const toEye = Math.atan2(eye[1] - slot.feet[1], eye[0] - slot.feet[0]) / RADIANS;
      slot.yaw = ownYaw + formation.turn_in * shortWay(toEye - ownYaw);
    });
  }
  return slots;
}

// The camera.

/** The tangents of the picture's half angles on a screen, by Unreal's axis rule. */
function tangentsOn(lens: Lens, screen: number): Vec2 {
  const tangent = Math.tan((lens.fov * RADIANS) / 2);
  if (lens.axis === "constrained") return [tangent, tangent / lens.aspect];
  if (lens.axis === "maintain_x" || (lens.axis === "major_axis" && screen > 1)) return [tangent, tangent / screen];
  const height = lens.axis === "legacy_y" ? tangent : tangent / lens.aspect;
  return [height * screen, height];
}

const around = (half: Vec2): Frame => ({ low: [-half[0], -half[1]], high: half });

const within = (a: Frame, b: Frame): Frame => ({
  low: both((i) => Math.max(a.low[i], b.low[i])),
  high: both((i) => Math.min(a.high[i], b.high[i])),
});

/** The tangents of the whole screen's half angles. They are larger than the picture's where it has black bars. */
function withBars(lens: Lens, screen: number): Vec2 {
  const tangents = tangentsOn(lens, screen);
  const halfHeight = Math.max(tangents[1], tangents[0] / screen);
  return [halfHeight * screen, halfHeight];
}

/** The edges are shares of the whole screen, from its top left. */
function frameOf(lens: Lens, screen: number, [left, top, right, bottom]: number[]): Frame {
  const [x, y] = withBars(lens, screen);
  return { low: [(2 * left - 1) * x, (1 - 2 * bottom) * y], high: [(2 * right - 1) * x, (1 - 2 * top) * y] };
}

/** The part of a frame that the devices of this shape leave to the game. */
function usable(lens: Lens, screen: number, frame: Frame): Frame {
  const areas = (lens.safe_areas ?? []).filter((it) => Math.abs(it.screen / screen - 1) < SAME_SHAPE);
  return areas.reduce((part, { edges }) => within(part, frameOf(lens, screen, edges)), frame);
}

/** The part of this screen that the adaptive fit fills. */
function adaptiveFrame({ camera: lens, panel_height }: PhotoSettings, screen: number): Frame {
  const tangents = tangentsOn(lens, screen);
  const safeArea = around(both((i) => tangents[i] * lens.safe));
  const wanted = frameOf(lens, screen, lens.frame ?? [0, 0, 1, 1 - panel_height]);
  const { low, high } = usable(lens, screen, within(wanted, lens.frame ? around(tangents) : safeArea));
  const hasRoom = [0, 1].every((i) => (high[i] - low[i]) / tangents[i] >= MIN_FRAME_SIDE);
  return hasRoom ? { low, high } : safeArea;
}

/** The part of the picture that is safe on every listed screen, which the exact fit fills. */
function sharedFrame(lens: Lens): Frame {
  const safe = around(both((i) => lens.safe * Math.min(...lens.screens.map((listed) => tangentsOn(lens, listed)[i]))));
  const { low, high } = lens.screens.reduce((frame, listed) => usable(lens, listed, frame), safe);
  return high[0] > low[0] && high[1] > low[1] ? { low, high } : safe;
}

const cornersOf = (body: Body): Vec3[] =>
  [0, 1, 2, 3, 4, 5, 6, 7].map((bits) => each((i) => ((bits >> i) & 1 ? body.bounds_max : body.bounds_min)[i]));

/** The balls that a fit keeps in frame, each as its centre and its radius. */
function ballsOf(body: Body): [Vec3, number][] {
  const { hull, radius, height } = body;
  const points = [...hull, ...(body.has_own_bounds ? cornersOf(body) : [])].map((point): [Vec3, number] => [point, 0]);
  return hull.length > 0 ? points : [...points, [[0, 0, radius], radius], [[0, 0, height - radius], radius]];
}

/** The nearest place from which everyone is inside the frame. They are centred in it, unless that takes another height than the camera's. */
function fitToFrame(lens: Lens, posed: Posed[], axes: Axes, { low, high }: Frame): Vec3 {
  const origin = posed[0].feet;
  // Each side of the frustum slides in until it touches somebody. These are where the sides then cross depth 0.
  const highSide: Vec2 = [-Infinity, -Infinity];
  const lowSide: Vec2 = [Infinity, Infinity];
  let distance = -Infinity;
  for (const { body, feet, yaw } of posed) {
    for (const [point, rounding] of ballsOf(body)) {
      const offset = moved(each((i) => feet[i] - origin[i]), axesOf(0, yaw), point);
      const depth = dot(offset, axes.forward);
      distance = Math.max(distance, NEAR_PLANE + rounding - depth);
      [dot(offset, axes.right), dot(offset, axes.up)].forEach((across, i) => {
        highSide[i] = Math.max(highSide[i], across - high[i] * depth + rounding * Math.hypot(1, high[i]));
        lowSide[i] = Math.min(lowSide[i], across - low[i] * depth - rounding * Math.hypot(1, low[i]));
      });
    }
  }
  distance = Math.max(distance, ...both((i) => (highSide[i] - lowSide[i]) / (high[i] - low[i])));
  // As the eye backs away, it slides along a line on each of the picture's axes.
  const start = both((i) => (highSide[i] + lowSide[i]) / 2);
  const slope = both((i) => -(high[i] + low[i]) / 2);
  const eyeAt = (back: number): Vec3 => moved(origin, axes, [-back, start[0] + slope[0] * back, start[1] + slope[1] * back]);
  const floor = Math.min(...posed.map((it) => it.feet[2] - it.riser));
  const height = lens.height ?? (eyeAt(distance)[2] < floor + LEAST_HEIGHT ? LEAST_HEIGHT : undefined);
  if (height === undefined || axes.up[2] < LEAST_UPRIGHTNESS) return eyeAt(distance);

  const centred = eyeAt(distance);
  start[1] = (floor + height - origin[2] - start[0] * axes.right[2]) / axes.up[2];
  slope[1] = (axes.forward[2] - slope[0] * axes.right[2]) / axes.up[2];
  // Backing away brings the party toward the horizon, which helps only at an edge that is on the horizon's own side.
  const edges = [[highSide[1] - start[1], high[1] + slope[1]], [start[1] - lowSide[1], -low[1] - slope[1]]];
  const back = Math.max(distance, ...edges.map(([overhang, gain]) => (gain > LEAST_GAIN ? overhang / gain : -Infinity)));
  // A camera that looks up too steeply has no place above the floor, and a fit never crops unasked.
  const holdsParty = edges.every(([overhang, gain]) => overhang <= gain * back + EDGE_SLACK);
  return holdsParty || typeof lens.height === "number" ? eyeAt(back) : centred;
}

/** The game's own formula, with the margin, the headroom and the aim height added. */
function fitAsTheGame(lens: Lens, posed: Posed[], axes: Axes): Way {
  const corners = posed.flatMap(({ body, feet, yaw }) => cornersOf(body).map((it) => moved(feet, axesOf(0, yaw), it)));
  const min = each((i) => Math.min(...corners.map((corner) => corner[i])));
  const extent = each((i) => (Math.max(...corners.map((corner) => corner[i])) - min[i]) / 2);
  const meanRadius = sum(posed.map((it) => it.body.radius)) / posed.length;
  const halfWidth = dot(extent, each((i) => Math.abs(axes.right[i]))) + lens.margin * meanRadius;
  const wanted = Math.max(halfWidth, (extent[2] + lens.headroom) * lens.aspect) / Math.tan((lens.fov * RADIANS) / 2);
  const distance = Math.min(Math.max(wanted, lens.min_distance), lens.max_distance);
  const aim = each((i) => min[i] + extent[i] + (i === 2 ? lens.aim_height : 0));
  const further = distance / (1 - (lens.push ?? 0));
  const aside = -(lens.drift ?? 0) * Math.tan((lens.fov * RADIANS) / 2) * further;
  return [moved(aim, axes, [-further, aside, 0]), moved(aim, axes, [-distance, 0, 0])];
}

/** The move starts with the party in a part of the frame, so it is inside the frame all along the way. */
function fitAlongTheWay(lens: Lens, posed: Posed[], axes: Axes, { low, high }: Frame): Way {
  const [push, drift] = [lens.push ?? 0, lens.drift ?? 0];
  const half = both((i) => ((high[i] - low[i]) * Math.min(1 - push, i === 0 ? 1 - Math.abs(drift) : 1)) / 2);
  const middle = both((i) => (low[i] + high[i] + (i === 0 ? drift * (high[i] - low[i]) : 0)) / 2);
  const part = { low: both((i) => middle[i] - half[i]), high: both((i) => middle[i] + half[i]) };
  return [fitToFrame(lens, posed, axes, part), fitToFrame(lens, posed, axes, { low, high })];
}

function fit(settings: PhotoSettings, posed: Posed[], siteYaw: number, screen: number): Camera {
  if (posed.length === 0) throw new Error("there is nobody to fit the camera to");
  checkFinite("a place or a yaw", [siteYaw, ...posed.flatMap((it) => [...it.feet, it.yaw])]);
  if (!(screen > 0 && screen < Infinity)) throw new Error(`the screen's aspect is ${screen}, and must be above 0`);
  const lens = settings.camera;
  const rotation = { pitch: lens.pitch, yaw: shortWay(siteYaw + 180 + (lens.yaw ?? 0)), roll: lens.roll ?? 0 };
  const axes = axesOf(rotation.pitch, rotation.yaw, rotation.roll);
  const frame = lens.fit === "adaptive" ? adaptiveFrame(settings, screen) : sharedFrame(lens);
  const [start, location] = lens.fit === "game" ? fitAsTheGame(lens, posed, axes) : fitAlongTheWay(lens, posed, axes, frame);
  const move_time = lens.push || lens.drift ? (lens.move_time ?? 0) : 0;
  return { location, ...rotation, start_offset: each((i) => start[i] - location[i]), move_time };
}

/** Where the camera is, this long after the photo began. It slows as it arrives, and never turns. */
export function cameraAt({ location, start_offset, move_time }: Camera, seconds: number): Vec3 {
  const left = seconds < move_time ? (1 - Math.max(seconds, 0) / move_time) ** 2 : 0;
  return each((i) => location[i] + start_offset[i] * left);
}

/** `screen` is the player's width over its height. There must be at least one slot. */
export function fitCamera(settings: PhotoSettings, slots: Slot[], siteYaw: number, screen: number): Camera {
  const posed = slots.map(({ member, feet, yaw, riser, pose }) => ({ body: bodyOf(settings, member, pose), feet, yaw, riser }));
  return fit(settings, posed, siteYaw, screen);
}

/**
 * The camera for one box for each actor, or one around them all. Only the game's own fit uses
 * `meanRadius`, the mean of the members' capsule radii, which its margin is measured in.
 */
export function fitCameraToBounds(settings: PhotoSettings, boxes: Box[], meanRadius: number, siteYaw: number, screen: number): Camera {
  const posed = boxes.map(({ centre, extent }): Posed => {
    checkFinite("a box or the mean radius", [...extent, meanRadius]);
    if (Math.min(...extent, meanRadius) < 0) throw new Error("a box's extent or the mean radius is negative");
    const bounds_max = each((i) => 2 * extent[i]);
    const body = { radius: meanRadius, height: bounds_max[2], bounds_min: each(() => 0), bounds_max, has_own_bounds: false, hull: [] };
    return { body: { ...body, hull: cornersOf(body) }, feet: each((i) => centre[i] - extent[i]), yaw: 0, riser: 0 };
  });
  return fit(settings, posed, siteYaw, screen);
}

/**
 * Where one of the scene's badges, such as a nameplate, goes this long after the photo began. For each slot it
 * gives the left, top, right and bottom edge, as shares of the screen.
 */
export function placeBadge(settings: PhotoSettings, badge: number, slots: Slot[], camera: Camera, seconds: number, screen: number): number[][] {
  const layout = settings.badges?.[badge];
  if (!layout) throw new Error(`badge is ${badge}, and the data has ${settings.badges?.length ?? 0}`);
  const [eye, axes, half] = [cameraAt(camera, seconds), axesOf(camera.pitch, camera.yaw, camera.roll), withBars(settings.camera, screen)];
  const px = (2 * Math.min(...half)) / SHORT_SIDE;
  const anchors = slots.map(({ member, feet, pose }): Vec2 => {
    const up = bodyOf(settings, member, pose).height * (layout.at === "head" ? 1 : layout.at === "feet" ? 0 : 0.5);
    const offset = each((i) => feet[i] + (i === 2 ? up : 0) - eye[i]);
    const depth = Math.max(dot(offset, axes.forward), NEAR_PLANE);
    return [dot(offset, axes.right) / depth, layout.at === "bottom" ? -half[1] : dot(offset, axes.up) / depth];
  });
  // They all shrink, where they would otherwise overlap.
  const room = (a: Vec2, b: Vec2): number => Math.max(...both((i) => Math.abs(a[i] - b[i]) / (layout.size[i] * px))) / BADGE_PITCH;
  const scale = Math.min(1, ...anchors.flatMap((a, slot) => anchors.slice(0, slot).map((b) => room(a, b))));
  const [width, height] = both((i) => layout.size[i] * px * scale);
  return anchors.map(([x, y]) => {
    const top = layout.at === "feet" ? y - layout.gap * px : y + layout.gap * px + height;
    return [(x - width / 2) / half[0], -top / half[1], (x + width / 2) / half[0], (height - top) / half[1]].map((edge) => (edge + 1) / 2);
  });
}
