import { useState } from 'preact/hooks';
import { Choice } from './buttons.js';
import { Warning } from './notes.js';

/** The addresses of a screenshot that differs from its baseline. */
export interface Comparison {
  name: string;
  expected: string;
  actual: string;
  diff?: string;
}

type Mode = 'Slider' | 'Side by side' | 'Diff' | 'Expected' | 'Actual';

export function ImageDiff({ name, expected, actual, diff }: Comparison) {
  const [mode, setMode] = useState<Mode>(diff ? 'Diff' : 'Slider');
  const modes: Mode[] = [...(diff ? ['Diff' as const] : []), 'Slider', 'Side by side', 'Expected', 'Actual'];
  const pictures = Object.entries({ Expected: expected, Actual: actual, Diff: diff });
  return (
    <div class="attachment">
      <div class="attachment-head">
        <strong>{name}</strong>
        <Choice<Mode> label={`How to compare ${name}`} options={modes} value={mode} onChange={setMode} />
      </div>
      {mode === 'Slider' ? (
        <Slider name={name} expected={expected} actual={actual} />
      ) : (
        <div class="pictures">
          {pictures.map(
            ([caption, address]) =>
              address &&
              (mode === 'Side by side' || mode === caption) && <Figure key={caption} {...{ name, caption, address }} />,
          )}
        </div>
      )}
    </div>
  );
}

export function Figure({ name, caption, address }: { name: string; caption?: string; address: string }) {
  const [size, setSize] = useState('');
  const [isBroken, setBroken] = useState(false);
  if (isBroken) return <Warning>This picture is missing or damaged.</Warning>;
  return (
    <figure>
      <img
        src={address}
        alt={caption ? `${caption}: ${name}` : name}
        onLoad={({ currentTarget }) => setSize(`${currentTarget.naturalWidth}×${currentTarget.naturalHeight}`)}
        onError={() => setBroken(true)}
      />
      <figcaption>
        {caption} {size}
      </figcaption>
    </figure>
  );
}

function Slider({ name, expected, actual }: Comparison) {
  const [share, setShare] = useState(50);
  const [isBroken, setBroken] = useState(false);
  if (isBroken) return <Warning>One of the two pictures is missing or damaged.</Warning>;
  return (
    <div class="slider" style={{ '--share': `${share}%` }}>
      <div class="slider-stage">
        <div>
          <img src={actual} alt={`Actual: ${name}`} onError={() => setBroken(true)} />
        </div>
        <div class="slider-cover">
          <img src={expected} alt={`Expected: ${name}`} onError={() => setBroken(true)} />
        </div>
        <input
          type="range"
          aria-label={`How much of the expected ${name} covers the actual one`}
          value={share}
          onInput={({ currentTarget }) => setShare(currentTarget.valueAsNumber)}
        />
      </div>
      <div class="slider-legend">
        <span>Expected</span>
        <span>Actual</span>
      </div>
    </div>
  );
}
