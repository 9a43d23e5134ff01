/** Reads the extensions of VRM 1.0: `VRMC_vrm`, `VRMC_springBone` and `VRMC_node_constraint`. */
import * as v from 'valibot';
import type { OptionPath } from '../../core/error.js';
import { RADIANS_PER_DEGREE } from '../../core/math/scalar.js';
import { scaled, X_AXIS, UP, Z_AXIS, ZERO } from '../../core/math/vec3.js';
import { flag, list, number, oneOf, whole } from '../../core/options/schema.js';
import { COLOR_KINDS, type Expression, type MaterialBind } from '../face/expression.js';
import { vector } from '../geometry/schema.js';
import { ModelSpacePose } from '../skeleton/model-pose.js';
import { isWithin } from '../skeleton/skeleton.js';
import { offsetTo } from '../springs/bones.js';
import type { Collider, SpringRig } from '../springs/spring-rig.js';
import type { Avatar, Constraint, EyeRanges, RangeMap } from './avatar.js';
import { part, type VrmSource } from './source.js';

const ROOT = ['extensions', 'VRMC_vrm'];
const SPRINGS = ['extensions', 'VRMC_springBone'];
const AXES = { X: X_AXIS, Y: UP, Z: Z_AXIS };

const offset = v.optional(vector(), ZERO);

function materialBinds(source: VrmSource, path: OptionPath): MaterialBind[] {
  const numbers = (count: number): v.GenericSchema<readonly number[], number[]> =>
    v.pipe(list(number()), v.minLength(count, `${count} numbers`));
  const material = v.pipe(
    whole(),
    v.check((at) => source.at(['materials', at]) !== undefined, 'the index of a material'),
  );
  const color = part({ material, type: oneOf(COLOR_KINDS), targetValue: numbers(3) });
  const texture = part({
    material,
    scale: v.optional(numbers(2), [1, 1]),
    offset: v.optional(numbers(2), [0, 0]),
  });
  return [
    ...source.each(color, [...path, 'materialColorBinds']).map(({ value }) => ({
      material: value.material,
      kind: value.type,
      to: [...value.targetValue, 1].slice(0, 4),
    })),
    ...source.each(texture, [...path, 'textureTransformBinds']).map(({ value }) => ({
      material: value.material,
      kind: 'texture' as const,
      to: [...value.scale.slice(0, 2), ...value.offset.slice(0, 2)],
    })),
  ];
}

function expressionsOf(source: VrmSource): Expression[] {
  const override = v.optional(oneOf(['none', 'block', 'blend']), 'none');
  const schema = part({
    isBinary: v.optional(flag(), false),
    overrideBlink: override,
    overrideLookAt: override,
    overrideMouth: override,
  });
  const bind = part({ node: whole(), index: whole(), weight: v.optional(number(), 1) });
  return ['preset', 'custom']
    .flatMap((kind) => source.each(schema, [...ROOT, 'expressions', kind]))
    .map(({ key, value, path }) => ({
      name: key,
      isBinary: value.isBinary,
      overrides: {
        blink: value.overrideBlink,
        look: value.overrideLookAt,
        mouth: value.overrideMouth,
      },
      morphs: source
        .each(bind, [...path, 'morphTargetBinds'])
        .flatMap(({ value: { node, index, weight }, path }) =>
          source.morphs((own) => own === node, index, path).map((morph) => ({ morph, weight })),
        ),
      materials: materialBinds(source, path),
    }));
}

function eyesOf(source: VrmSource): EyeRanges | undefined {
  const path = [...ROOT, 'lookAt'];
  const type = v.optional(oneOf(['bone', 'expression']), 'bone');
  const given = source.read(part({ type, offsetFromHeadBone: offset }), path);
  if (!given) return undefined;
  const range = (key: string): RangeMap => {
    const size = v.optional(number(0));
    const map = part({ inputMaxValue: size, outputScale: size });
    const { inputMaxValue = 90, outputScale } = source.read(map, [...path, key]) ?? {};
    const output =
      given.type === 'bone' ? (outputScale ?? 10) * RADIANS_PER_DEGREE : (outputScale ?? 1);
    return { input: inputMaxValue * RADIANS_PER_DEGREE, output };
  };
  return {
    by: given.type,
    origin: given.offsetFromHeadBone,
    inner: range('rangeMapHorizontalInner'),
    outer: range('rangeMapHorizontalOuter'),
    down: range('rangeMapVerticalDown'),
    up: range('rangeMapVerticalUp'),
  };
}

/** With the shapes of `VRMC_springBone_extended_collider`: planes, and balls that keep things in. */
function collidersOf(source: VrmSource): Map<number, Collider> {
  const round = { offset, radius: v.optional(number(0), 0), inside: v.optional(flag(), false) };
  const shape = part({
    sphere: v.optional(part(round)),
    capsule: v.optional(part({ ...round, tail: offset })),
    plane: v.optional(part({ offset, normal: v.optional(vector(), Z_AXIS) })),
  });
  const colliders = new Map<number, Collider>();
  for (const { key, value, path } of source.each(part({ node: source.joint }), [
    ...SPRINGS,
    'colliders',
  ])) {
    const { sphere, capsule, plane } =
      source.read(shape, [...path, 'extensions', 'VRMC_springBone_extended_collider', 'shape']) ??
      source.read(shape, [...path, 'shape']) ??
      {};
    const { radius = 0, inside = false } = capsule ?? sphere ?? {};
    const from = (capsule ?? sphere ?? plane)?.offset;
    const collider = {
      joint: value.node,
      radius,
      inside,
      to: capsule?.tail,
      normal: plane?.normal,
    };
    if (from) colliders.set(Number(key), { ...collider, from });
    else source.leaveOut(path, 'it is no sphere, capsule or plane');
  }
  return colliders;
}

function springsOf(source: VrmSource): SpringRig {
  const indices = v.optional(list(number()), []);
  const colliders = collidersOf(source);
  const groups = new Map(
    source
      .each(part({ colliders: indices }), [...SPRINGS, 'colliderGroups'])
      .map(({ key, value, path }) => [Number(key), source.pick(colliders, value.colliders, path)]),
  );
  const link = part({
    node: source.joint,
    stiffness: v.optional(number(0), 1),
    dragForce: v.optional(number(), 0.5),
    gravityPower: v.optional(number(), 0),
    gravityDir: v.optional(vector(), [0, -1, 0]),
    hitRadius: v.optional(number(0), 0),
  });
  const spring = part({ center: v.optional(source.joint), colliderGroups: indices });
  const rest = new ModelSpacePose(source.skeleton);
  return source.each(spring, [...SPRINGS, 'springs']).flatMap(({ value, path }) => {
    const links = source.each(link, [...path, 'joints']);
    const met = source.pick(groups, value.colliderGroups, path).flat();
    return links.slice(1).flatMap(({ value: { node: end } }, at) => {
      const {
        node: joint,
        stiffness,
        dragForce,
        gravityDir,
        gravityPower,
        hitRadius,
      } = links[at].value;
      if (end === joint || !isWithin(rest.parents, end, joint))
        return source.leaveOut(links[at].path, 'the next joint does not hang from it') ?? [];
      return {
        joint,
        tail: offsetTo(rest, joint, end),
        stiffness,
        drag: dragForce,
        gravity: scaled(gravityDir, gravityPower),
        radius: hitRadius,
        center: value.center ?? -1,
        colliders: met,
      };
    });
  });
}

function constraintOf(source: VrmSource, node: number): Constraint[] {
  const common = { source: source.joint, weight: v.optional(number(0, 1), 1) };
  const aims = ['Positive', 'Negative'].flatMap((sign) =>
    Object.keys(AXES).map((axis) => sign + axis),
  );
  const schema = part({
    roll: v.optional(part({ ...common, rollAxis: oneOf(Object.keys(AXES)) })),
    aim: v.optional(part({ ...common, aimAxis: oneOf(aims) })),
    rotation: v.optional(part(common)),
  });
  const path = ['nodes', node, 'extensions', 'VRMC_node_constraint', 'constraint'];
  const { roll, aim, rotation } = source.read(schema, path) ?? {};
  const given = roll ?? aim ?? rotation;
  const joint = given && v.safeParse(source.joint, node);
  if (!given || !joint?.success) return [];
  const name = roll?.rollAxis ?? aim?.aimAxis ?? 'X';
  const axis = scaled(
    AXES[name.slice(-1) as keyof typeof AXES],
    name.startsWith('Negative') ? -1 : 1,
  );
  const kind = roll ? 'roll' : aim ? 'aim' : 'rotation';
  return [{ kind, joint: joint.output, source: given.source, weight: given.weight, axis }];
}

function constraintsOf(source: VrmSource): Constraint[] {
  const { parents, joints } = source.skeleton;
  let waiting = [...(source.json.nodes ?? []).keys()].flatMap((node) => constraintOf(source, node));
  const needs = ({ kind, source, joint }: Constraint, { joint: other }: Constraint): boolean =>
    other === source ||
    (kind === 'aim' &&
      other !== joint &&
      [source, joint].some((each) => isWithin(parents, each, other)));
  const ordered: Constraint[] = [];
  while (waiting.length) {
    const ready = waiting.filter((each) => !waiting.some((other) => needs(each, other)));
    if (!ready.length) break;
    ordered.push(...ready);
    waiting = waiting.filter((each) => !ready.includes(each));
  }
  for (const { joint } of waiting)
    source.leaveOut([joints[joint], 'constraint'], 'it depends on a circle of constraints');
  return ordered;
}

export function readVrm1(source: VrmSource): Avatar {
  return {
    expressions: expressionsOf(source),
    eyes: eyesOf(source),
    springs: springsOf(source),
    constraints: constraintsOf(source),
  };
}
