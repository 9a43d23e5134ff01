import { setIntensity } from 'astir/dom';
import { useAmbient, useSprite } from 'astir/react';
import { StrictMode, useEffect, useState, type ReactNode } from 'react';
import { createRoot } from 'react-dom/client';

/** Cords of uneven length, in hundredths of the window's height. */
const dropOf = (index: number): number => 8 + 36 * ((index * 0.618034) % 1);

function Lamps({ count }: { count: number }): ReactNode {
  const [cords] = useAmbient('.lamp', { sway: { degrees: 3 } });
  const [bulbs] = useAmbient('.bulb', { breathe: { of: 'opacity' }, rarely: { flicker: true } });
  return (
    <div ref={cords} aria-hidden>
      <div ref={bulbs} className="lamps">
        {Array.from({ length: count }, (_, index) => (
          <div key={index} className="lamp" style={{ height: `${dropOf(index)}vh` }}>
            <div className="bulb" />
          </div>
        ))}
      </div>
    </div>
  );
}

function Cat(): ReactNode {
  const [doing, setDoing] = useState('rest');
  const [ref, cat] = useSprite('../assets/cat.json', {
    clips: {
      yawn: { claims: ['eyes'] },
      stretch: { claims: ['eyes'] },
      startle: { claims: ['eyes'] },
    },
    rest: 'rest',
    loop: 'swish',
    interval: [2, 4],
    breaks: [{ play: 'yawn', every: { turns: [2, 5] }, next: { stretch: 0.35 } }],
    layers: { eyes: { preset: 'blink' } },
  });
  useEffect(() => cat?.on('start', ({ layer, name }) => layer ?? setDoing(name)), [cat]);
  return (
    <button
      ref={ref}
      className="cat"
      aria-label="Startle the cat"
      data-doing={doing}
      onClick={() => cat?.interrupt('startle')}
    />
  );
}

function App(): ReactNode {
  const [count, setCount] = useState(50);
  return (
    <>
      <Lamps count={count} />
      <Cat />
      <footer>
        <label>
          Lamps
          <input
            type="range"
            min={1}
            max={80}
            value={count}
            onChange={({ target }) => setCount(target.valueAsNumber)}
          />
        </label>
        <label>
          Intensity
          <input
            type="range"
            max={1}
            step={0.01}
            defaultValue={1}
            onChange={({ target }) => setIntensity(target.valueAsNumber)}
          />
        </label>
      </footer>
    </>
  );
}

createRoot(document.getElementById('root') as HTMLElement).render(
  <StrictMode>
    <App />
  </StrictMode>,
);
