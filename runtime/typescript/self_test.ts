// Checks `photo.ts` against the answers that the runtime gave for the exported data. In the hand-off's folder:
//
//     tsc --strict --target es2020 --module commonjs --outDir built runtime/typescript/self_test.ts
//     node built/self_test.js

import { Body, Camera, Member, Site, Vec3, cameraAt, fitCamera, fitCameraToBounds, lineUp, loadPhoto, placeBadge } from "./photo";

// This spares installing Node's types.
declare function require(module: "fs"): { readFileSync(path: string, encoding: "utf8"): string };

type CameraAnswer = [location: Vec3, pitch: number, yaw: number, roll: number, afterOneSecond: Vec3];

interface Party {
  base: Vec3;
  yaw: number;
  screen: number;
  ground: [slopeX: number, slopeY: number, heightAtZero: number];
  members: [bodyType: number, roleId: number, isMvp: boolean, body: number | null][];
  slots: [member: number, feet: Vec3, yaw: number, isGrounded: boolean, pose: number][];
  camera: CameraAnswer;
  /** For each badge, all of its edges after one second, in thousandths of the screen. */
  badges: number[][];
  boxes: [centre: Vec3, extent: Vec3][];
  mean_radius: number;
  camera_for_boxes: CameraAnswer;
}

const TOLERANCE = 0.01;

const read = (path: string): unknown => JSON.parse(require("fs").readFileSync(path, "utf8"));
const settings = loadPhoto(read("data/photo.json"));
const { bodies, parties } = read("proof/photo_answers.json") as { bodies: Body[]; parties: Party[] };

function check(party: Party, number: number): void {
  const expectNear = (what: string, found: number[], expected: number[]): void => {
    if (found.every((part, i) => Math.abs(part - expected[i]) <= TOLERANCE)) return;
    throw new Error(`In party ${number}, ${what} is ${found}, and should be ${expected}`);
  };
  const expectCamera = (what: string, found: Camera, [location, pitch, yaw, roll, later]: CameraAnswer): void =>
    expectNear(what, [...found.location, found.pitch, found.yaw, found.roll, ...cameraAt(found, 1)], [...location, pitch, yaw, roll, ...later]);

  const [slopeX, slopeY, heightAtZero] = party.ground;
  const site: Site = {
    base: party.base,
    yaw: party.yaw,
    traceDown([x, y, z], length) {
      const ground = heightAtZero + slopeX * x + slopeY * y;
      return ground <= z && z - ground <= length ? ground : undefined;
    },
  };
  const members = party.members.map(
    ([body_type, role_id, is_mvp, body]): Member => ({ body_type, role_id, is_mvp, body: body === null ? undefined : bodies[body] }),
  );

  const slots = lineUp(settings, members, site);
  expectNear("the number of slots", [slots.length], [party.slots.length]);
  party.slots.forEach(([member, feet, yaw, isGrounded, pose], index) => {
    const slot = slots[index];
    expectNear("the member in a slot", [members.indexOf(slot.member)], [member]);
    expectNear("a member's place and yaw", [...slot.feet, slot.yaw], [...feet, yaw]);
    expectNear("the number of hits of a ground ray", [Number(slot.is_grounded)], [Number(isGrounded)]);
    expectNear("a member's pose", [slot.pose], [pose]);
  });
  const camera = fitCamera(settings, slots, party.yaw, party.screen);
  expectCamera("the camera", camera, party.camera);
  party.badges.forEach((edges, badge) => {
    expectNear("a badge", placeBadge(settings, badge, slots, camera, 1, party.screen).flat().map((edge) => edge * 1000), edges);
  });
  const boxes = party.boxes.map(([centre, extent]) => ({ centre, extent }));
  const forBoxes = fitCameraToBounds(settings, boxes, party.mean_radius, party.yaw, party.screen);
  expectCamera("the camera for the boxes", forBoxes, party.camera_for_boxes);
}

if (parties.length === 0) throw new Error("The answers are damaged. Export the hand-off again.");
parties.forEach((party, index) => check(party, index + 1));
console.log(`${parties.length} parties agree with Curtain Call.`);
