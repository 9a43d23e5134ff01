import { useAmbient } from 'astir/react';
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';

function Lamps() {
  const [row] = useAmbient('.lamp', { sway: { degrees: 5 }, breathe: true });
  return (
    <div ref={row}>
      {Array.from({ length: 50 }, (_, index) => (
        <i key={index} className="lamp" />
      ))}
    </div>
  );
}

createRoot(document.querySelector('#root')!).render(
  <StrictMode>
    <Lamps />
  </StrictMode>,
);
