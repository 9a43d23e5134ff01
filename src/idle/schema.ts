import type * as v from 'valibot';
import { schemaForms, type Describe } from '../core/form-schemas.js';
import type { Schema } from '../core/options/schema.js';
import { behaviourKeys } from './options.js';
import type { IdleBehaviour } from './types.js';

/** The shape of a behaviour, with `more` keys beside its own. `Idle` checks what they mean. */
export function behaviourSchema(
  describe: Describe,
  more?: v.ObjectEntries,
): Schema<unknown, IdleBehaviour> {
  const forms = schemaForms(describe);
  return forms.schemaOf(
    behaviourKeys(forms, () => {}),
    more,
  );
}
