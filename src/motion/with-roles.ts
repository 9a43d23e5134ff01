import { parseOptions } from '../core/options/parse.js';
import { named, text } from '../core/options/schema.js';
import { unknownName } from '../core/options/suggest.js';
import { modelSchema, type Model } from './model.js';
import { standing } from './rest-pose.js';
import { ROLES } from './skeleton/roles.js';
import { findJoint } from './skeleton/skeleton.js';

/** Names the joints that play parts such as `hips` or `leftHand`, where their names do not tell. */
export function withRoles(model: Model, roles: Readonly<Record<string, string>>): Model {
  const { skeleton } = parseOptions(modelSchema(), model, ['model']);
  const given = Object.entries(parseOptions(named(text()), roles, ['roles'])).map(
    ([role, name]) => {
      const place = { path: ['roles', role] };
      if (!ROLES.includes(role)) throw unknownName('role', role, ROLES, place);
      return [role, findJoint(skeleton, name, place)] as const;
    },
  );
  const cast = {
    ...model,
    skeleton: { ...skeleton, roles: new Map([...skeleton.roles, ...given]) },
  };
  return given.length ? standing(cast) : cast;
}
