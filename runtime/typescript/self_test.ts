// Checks `photo.ts` against the answers that Curtain Call wrote for the exported values.
//
//     tsc --strict --target es2020 --module commonjs --outDir built self_test.ts && node built/self_test.js

import { Body, Member, Site, Vec3, fitCamera, lineUp } from "./photo";
import { photoAnswers } from "./photo_answers";
import { photoSettings } from "./photo_values";

const TOLERANCE = 0.01;

let position = 0;
const next = (): number => photoAnswers[position++];
const nextVec3 = (): Vec3 => [next(), next(), next()];

function nextList<T>(readOne: () => T): T[] {
  return Array.from({ length: next() }, readOne);
}

function expectNear(what: string, found: number, expected: number): void {
  if (!(Math.abs(found - expected) <= TOLERANCE)) throw new Error(`${what} is ${found}, and should be ${expected}`);
}

const bodies = nextList<Body>(() => ({
  radius: next(),
  height: next(),
  bounds_min: nextVec3(),
  bounds_max: nextVec3(),
  has_own_bounds: next() === 1,
  hull: nextList(nextVec3),
}));

const partyCount = next();
for (let party = 1; party <= partyCount; party++) {
  const [base, yaw, screen] = [nextVec3(), next(), next()];
  const [slopeX, slopeY, groundAtZero] = nextVec3();
  const site: Site = {
    base,
    yaw,
    traceDown([x, y, z], length) {
      const ground = groundAtZero + slopeX * x + slopeY * y;
      return ground <= z && z - ground <= length ? ground : undefined;
    },
  };
  const members = nextList<Member>(() => ({ body_type: next(), role_id: next(), is_mvp: next() === 1, body: bodies[next()] }));

  const slots = lineUp(photoSettings, members, site);
  for (const slot of slots) {
    expectNear(`In party ${party}, the member in a slot`, members.indexOf(slot.member), next());
    slot.feet.forEach((part) => expectNear(`In party ${party}, a member's place`, part, next()));
    expectNear(`In party ${party}, a member's yaw`, slot.yaw, next());
  }
  const camera = fitCamera(photoSettings, slots, yaw, screen);
  camera.location.forEach((part) => expectNear(`In party ${party}, the camera's place`, part, next()));
}
if (position !== photoAnswers.length) throw new Error("The answers are damaged. Export the hand-off again.");
console.log(`${partyCount} parties agree with Curtain Call.`);
