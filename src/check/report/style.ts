export const STYLE = `
:root { color-scheme: light dark; --page: #faf8f4; --card: #fff; --ink: #23202b; --soft: #625d6e;
  --rule: #e4dfd6; --free: #3b76d8; --fault: #c9500f; --geared: #9a55c9; --alive: #14794f }
@media (prefers-color-scheme: dark) {
  :root { --page: #15141b; --card: #1e1c26; --ink: #ece8f2; --soft: #a59fb3; --rule: #322f3d;
    --free: #6ea4ff; --fault: #ff9452; --geared: #c78df0; --alive: #55d6a0 }
}
body { margin: 0; background: var(--page); color: var(--ink); font: 16px/1.5 system-ui, sans-serif }
main { max-width: 950px; margin: auto; padding: 40px 20px; overflow-wrap: anywhere }
h1 { margin: 0; font-size: 44px; line-height: 1.2; text-transform: capitalize; color: var(--fault) }
h1.alive { color: var(--alive) }
h2 { margin: 0; font-size: 18px }
p { margin: 6px 0 }
header { margin-bottom: 24px }
section { margin: 14px 0; padding: 16px 20px; background: var(--card); border: 1px solid var(--rule);
  border-radius: 10px }
.finding h2 { color: var(--fault); font-family: ui-monospace, monospace }
.caption, details { color: var(--soft); font-size: 14px }
svg { display: block; width: 100%; margin-top: 12px; font-size: 12px }
text { fill: var(--soft) }
.name { text-anchor: end }
.mark { text-anchor: middle }
.free { color: var(--free) }
.fault { color: var(--fault) }
.geared { color: var(--geared) }
.own { color: var(--rule) }
rect[class], text.fault { fill: currentColor }
.grid { stroke: var(--rule) }
.area { fill: var(--free); fill-opacity: 0.25; stroke: var(--free); stroke-linejoin: round }
.line { fill: none; stroke: currentColor; stroke-width: 1.3; stroke-linejoin: round }
.tick { stroke: currentColor; stroke-width: 2.5; opacity: 0.8 }
.moment { stroke: var(--fault); stroke-dasharray: 3 3 }
.key { display: flex; flex-wrap: wrap; gap: 4px 18px; margin: 8px 0 0; padding: 0; list-style: none;
  font-size: 14px }
.key i { display: inline-block; width: 11px; height: 11px; margin-right: 6px; border-radius: 2px }
`;
