const MAX_DIAGRAMS = 50;
const MAX_BOXES = 30;
const MAX_ARROWS = 60;

export interface Arrow {
  from: string;
  to: string;
  label?: string;
}

export interface Diagram {
  title: string;
  /** Each box is its label. */
  boxes: string[];
  arrows: Arrow[];
}

/** One tenant's diagrams. A model reads the errors, so each says what exists or what to do instead. */
export class DiagramStore {
  readonly diagrams: Diagram[] = [];

  create(title: string): void {
    if (this.diagrams.some((diagram) => isSameName(diagram.title, title))) {
      throw new Error(`The diagram "${title}" already exists. Add to it, or choose another title.`);
    }
    if (this.diagrams.length >= MAX_DIAGRAMS)
      throw new Error(`You may keep ${MAX_DIAGRAMS} diagrams at most.`);
    this.diagrams.push({ title, boxes: [], arrows: [] });
  }

  find(title: string): Diagram {
    const diagram = this.diagrams.find((candidate) => isSameName(candidate.title, title));
    if (diagram) return diagram;
    const titles = this.diagrams.map((candidate) => candidate.title);
    throw new Error(`There is no diagram "${title}". Your diagrams: ${quoted(titles)}.`);
  }

  delete(title: string): void {
    this.diagrams.splice(this.diagrams.indexOf(this.find(title)), 1);
  }

  addBox(title: string, label: string): void {
    const { boxes } = this.find(title);
    if (boxes.some((box) => isSameName(box, label))) {
      throw new Error(`The box "${label}" already exists. Boxes: ${quoted(boxes)}.`);
    }
    if (boxes.length >= MAX_BOXES) throw new Error(`A diagram holds ${MAX_BOXES} boxes at most.`);
    boxes.push(label);
  }

  /** Connecting the same boxes again only changes the label, so a retry draws no second arrow. */
  connect(title: string, arrow: Arrow): void {
    const { boxes, arrows } = this.find(title);
    const from = findBox(boxes, arrow.from);
    const to = findBox(boxes, arrow.to);
    const earlier = arrows.find((candidate) => candidate.from === from && candidate.to === to);
    if (earlier) earlier.label = arrow.label;
    else if (arrows.length < MAX_ARROWS) arrows.push({ ...arrow, from, to });
    else throw new Error(`A diagram holds ${MAX_ARROWS} arrows at most.`);
  }
}

function findBox(boxes: string[], label: string): string {
  const box = boxes.find((candidate) => isSameName(candidate, label));
  if (box === undefined) throw new Error(`There is no box "${label}". Boxes: ${quoted(boxes)}.`);
  return box;
}

// Small models are careless with letter case.
export function isSameName(one: string, other: string): boolean {
  return one.toLowerCase() === other.toLowerCase();
}

function quoted(names: string[]): string {
  return names.map((name) => `"${name}"`).join(", ") || "none yet";
}
