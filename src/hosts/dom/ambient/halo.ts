export interface HaloOptions {
  /** A CSS colour. By default the element's fill or background, or lamplight if it has none. */
  readonly color?: string | undefined;
  /** Pixels that it spreads at full brightness. Default 16. */
  readonly size?: number | undefined;
}

/** The radius and colour of an element's halo. */
export type Halo = readonly [size: number, color: string];

const LAMPLIGHT = '#ffc873';

export function haloOf(element: Element, { size = 16, color }: HaloOptions): Halo {
  const { fill, backgroundColor } = getComputedStyle(element);
  const own = (element as SVGElement).ownerSVGElement ? fill : backgroundColor;
  // Black, clear and a gradient are no light's colour.
  const isLit = !/^(none|url|rgba?\(0, 0, 0)/.test(own);
  return [size, color ?? (isLit ? `color-mix(in srgb,${own} 80%,#fff)` : LAMPLIGHT)];
}

/** A tight glow within a wide one. They shrink faster than the light dims, as a real halo does. */
export function haloFilter([size, color]: Halo, light: number): string {
  const shadows = [0.25, 0.6].map(
    (share) => `drop-shadow(0 0 ${share * size * light * light}px ${color})`,
  );
  return shadows.join('');
}
