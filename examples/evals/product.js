// The demo's diagram product, as the tools of tollway.yaml and the functions of diagrams.yaml.
// The eval's private Tollway runs in the eval's own process, so the checks can look straight into the product.
import { createDiagramProduct } from "../../dist/server/src/demo/diagrams/product.js";

const product = createDiagramProduct();

export default product.tools;

/** Draws each of `{ title: { boxes, arrows } }`. An arrow is written "From > To", or "From > To: label". */
export async function draw({ call }, diagrams) {
  for (const [diagram, { boxes = [], arrows = [] }] of Object.entries(diagrams)) {
    await call("create_diagram", { title: diagram });
    for (const label of boxes) await call("add_box", { diagram, label });
    for (const arrow of arrows) {
      const [from, to, label] = arrow.split(/ > |: /);
      await call("connect_boxes", { diagram, from, to, label });
    }
  }
}

/** The tenant has these diagrams and no others. Order and letter case are free, and so is a label that is not given. */
export function hasExactly({ tenant }, diagrams) {
  const wanted = Object.entries(diagrams).flatMap(([title, parts]) => factsOf({ title, ...parts }));
  const found = product.list(tenant).flatMap(({ title, boxes, arrows }) =>
    factsOf({
      title,
      boxes,
      arrows: arrows.map(({ from, to, label }) => `${from} > ${to}${label ? `: ${label}` : ""}`),
    }),
  );
  const isMet = (want, fact) => fact === want || (want.includes(" > ") && fact.startsWith(`${want}: `));
  const missing = wanted.filter((want) => !found.some((fact) => isMet(want, fact)));
  const extra = found.filter((fact) => !wanted.some((want) => isMet(want, fact)));
  return [listed("Missing", missing), listed("Not asked for", extra)].filter(Boolean).join(" ");
}

const factsOf = ({ title, boxes = [], arrows = [] }) =>
  [title, ...[...boxes, ...arrows].map((part) => `${title}/${part}`)].map((fact) => fact.toLowerCase());

const listed = (heading, facts) => facts.length > 0 && `${heading}: ${facts.join(", ")}.`;
