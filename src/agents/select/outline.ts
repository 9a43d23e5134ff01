/**
 * The shape of a behaviour, by name. Progress counts the parts of a behaviour by position, so a
 * save holds the outline too, and with it finds those parts again in an edited behaviour.
 */
export interface Outline {
  /** Says how its progress is laid out. That of `code` is the user's own. */
  readonly type:
    | ('action' | 'code' | 'modified' | 'interrupts' | 'repeat' | 'together' | 'drives' | 'goal')
    | ('sequence' | 'first' | 'random' | 'rules' | 'selector' | 'states');
  /** Tells it from its siblings. */
  readonly name: string;
  /** Names it among an agent's pauses or notes. */
  readonly key?: string;
  /** What it wraps, or falls back on. */
  readonly inner?: Outline;
  readonly parts?: readonly Outline[];
  /** Of the parts, where the options name them. */
  readonly names?: readonly string[];
  /** Of the parts, among an agent's pauses. */
  readonly keys?: readonly string[];
}

export function outlineOf(
  type: Outline['type'],
  nodes: readonly { readonly outline: Outline }[],
): Outline {
  const parts = nodes.map(({ outline }) => outline);
  return { type, name: `${type} ${parts[0]?.name ?? ''}`, parts };
}
