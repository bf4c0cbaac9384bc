import { Shapes } from "lucide-react";
import { useEffect, useRef, useState } from "react";
import type { Diagram } from "../backend.ts";
import { BOX_HEIGHT, layOut } from "./layout.ts";

const MARGIN = 24;
/** Below the least, labels cannot be read, so the canvas scrolls. */
const SCALE = { least: 0.6, most: 1.2 };

/** The diagram that the person chose, until an agent changes another. */
export function useShownDiagram(diagrams: Diagram[]) {
  const [title, show] = useState<string>();
  const [seen, setSeen] = useState(diagrams);
  if (seen !== diagrams) {
    const before = new Set(seen.map((diagram) => JSON.stringify(diagram)));
    const changed = diagrams.findLast((diagram) => !before.has(JSON.stringify(diagram)));
    setSeen(diagrams);
    if (changed) show(changed.title);
  }
  return [diagrams.find((diagram) => diagram.title === title) ?? diagrams.at(-1), show] as const;
}

interface Props {
  diagrams: Diagram[];
  shown: Diagram | undefined;
  onShow: (title: string) => void;
}

export function Canvas({ diagrams, shown, onShow }: Props) {
  const sheet = useRef<HTMLDivElement>(null);
  const [room, setRoom] = useState<DOMRectReadOnly>();
  useEffect(() => {
    const observer = new ResizeObserver(([entry]) => setRoom(entry?.contentRect));
    observer.observe(sheet.current!);
    return () => observer.disconnect();
  }, []);

  return (
    <section className="canvas card" aria-label="Canvas">
      <nav aria-label="Diagrams" hidden={!shown}>
        {diagrams.map(({ title }) => (
          <button key={title} aria-current={title === shown?.title} onClick={() => onShow(title)}>
            {title}
          </button>
        ))}
      </nav>
      <div ref={sheet} className="sheet" role="group" aria-label="Drawing" tabIndex={0}>
        {shown?.boxes.length ? (
          room && <Drawing key={shown.title} diagram={shown} room={room} />
        ) : (
          <div className="empty">
            <Shapes />
            <strong>{shown ? "No boxes yet" : "No diagrams yet"}</strong>
            <p>What an agent draws appears here.</p>
          </div>
        )}
      </div>
    </section>
  );
}

function Drawing({ diagram, room }: { diagram: Diagram; room: DOMRectReadOnly }) {
  const { width, height, boxes, arrows } = layOut(diagram, room.width > 560 ? "LR" : "TB");
  const fit = Math.min((room.width - 2 * MARGIN) / width, (room.height - 2 * MARGIN) / height);
  const scale = Math.max(SCALE.least, Math.min(fit, SCALE.most));
  const outerWidth = Math.floor(Math.max(room.width, width * scale + 2 * MARGIN));
  const outerHeight = Math.floor(Math.max(room.height, height * scale + 2 * MARGIN));
  const moveTo = (x: number, y: number) => `translate(${x}px, ${y}px)`;
  const centre = moveTo((outerWidth - width * scale) / 2, (outerHeight - height * scale) / 2);
  const inWords = [
    ...diagram.boxes,
    ...diagram.arrows.map(({ from, to, label }) => `${from} to ${to}${label ? `: ${label}` : ""}`),
  ];

  return (
    <svg
      width={outerWidth}
      height={outerHeight}
      role="img"
      aria-label={`${diagram.title}. ${inWords.join(", ")}.`}
    >
      <marker id="head" markerWidth="7" markerHeight="6" refX="6" refY="3" orient="auto">
        <path d="M0 0L7 3L0 6z" />
      </marker>
      <g style={{ transform: `${centre} scale(${scale})` }}>
        {arrows.map(({ id, path, label, middle }) => (
          <g key={id} className="arrow">
            <path d={path} markerEnd="url(#head)" />
            <text style={{ transform: moveTo(middle.x, middle.y) }}>{label}</text>
          </g>
        ))}
        {boxes.map((box) => (
          <g key={box.label} className="box" style={{ transform: moveTo(box.x, box.y) }}>
            <rect x={-box.width / 2} y={-BOX_HEIGHT / 2} width={box.width} height={BOX_HEIGHT} rx="10" />
            <text>{box.label}</text>
          </g>
        ))}
      </g>
    </svg>
  );
}
