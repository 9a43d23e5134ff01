import * as v from 'valibot';
import { box, described, flag, list, number, object, point } from '../../core/options/schema.js';
import { range, text } from '../../core/options/schema.js';
import { meshSchema, orMeshObject } from '../mesh.js';
import { oneShape, outline } from '../obstacle-schema.js';

export function restEntries(inCode: boolean): v.ObjectEntries {
  const key = (help: string, schema: v.GenericSchema): v.GenericSchema =>
    v.optional(described(help, schema));
  const line = v.pipe(
    list(point()),
    v.check(({ length }) => length > 1, 'two or more points'),
  );
  const perch = oneShape(
    {
      point: key('Room for one.', point()),
      line: key('Such as a wire or a ridge.', line),
      box: key('Its top.', box()),
      polygon: key('Anywhere within a flat outline.', outline()),
      mesh: key('3D. Its faces that look up.', meshSchema(inCode)),
      level: key("The faces of the scene's map that look up.", v.literal(true, 'true')),
    },
    { name: key('What events call it.', text()) },
  );
  const rest = object({
    seconds: key('How long a rest lasts, if nothing startles the boid.', range()),
    after: key('Seconds on the move before it looks to rest again.', range()),
    spacing: key('World units between places on a perch.', number(1e-6, 1e9)),
    lift: key("World units from a perch up to the boid's origin.", number(0, 1e9)),
    alarm: key('World units within which a startled boid alarms others.', number(0, 1e9)),
  });
  return {
    perches: key('Where boids land.', list(orMeshObject(perch, inCode))),
    rest: key(
      'How boids rest: on their perches or, with none, where they are.',
      v.union([flag(), rest], 'true, false or settings'),
    ),
  };
}
