/** What moves by itself, and so what an expression may hold back. */
export const GROUPS = ['blink', 'look', 'mouth'] as const;
export type Group = (typeof GROUPS)[number];

export const COLOR_KINDS = [
  'color',
  'emissionColor',
  'shadeColor',
  'matcapColor',
  'rimColor',
  'outlineColor',
] as const;

/** What an expression does to a material, which goes by its place in the file. */
export interface MaterialBind {
  readonly material: number;
  readonly kind: (typeof COLOR_KINDS)[number] | 'texture';
  /** At full weight: linear r, g, b and alpha; or for textures the scale in u and v, then the offset. */
  readonly to: readonly number[];
}

/** A VRM's expression, or the morph targets that share a name. */
export interface Expression {
  readonly name: string;
  readonly morphs: readonly { readonly morph: number; readonly weight: number }[];
  readonly materials?: readonly MaterialBind[];
  /** It is off up to a weight of a half, and then fully on. */
  readonly isBinary?: boolean;
  /** While it shows, `block` stops a group, and `blend` weakens it in proportion. */
  readonly overrides?: Readonly<Record<Group, 'none' | 'block' | 'blend'>>;
}

export const VOWELS = ['aa', 'ih', 'ou', 'ee', 'oh'] as const;
export const LOOKS = ['lookLeft', 'lookRight', 'lookUp', 'lookDown'] as const;

export const MEMBERS: Readonly<Record<Group, readonly string[]>> = {
  blink: ['blink', 'blinkLeft', 'blinkRight'],
  look: LOOKS,
  mouth: VOWELS,
};
