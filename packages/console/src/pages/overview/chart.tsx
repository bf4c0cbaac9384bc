import { useEffect, useEffectEvent, useRef } from "react";
import Plot from "uplot";
import "uplot/dist/uPlot.min.css";
import { useTheme } from "../../lib/theme.ts";
import { day, DAY_MS } from "../../lib/time.ts";
import { type Day, MEASURES } from "./days.ts";

const HEIGHT = 240;
const FONT = "12px Inter, system-ui, sans-serif";

/** A canvas cannot read CSS variables, so the page resolves one first. */
function colourOf(element: HTMLElement, variable: string): string {
  element.style.color = `var(${variable})`;
  return getComputedStyle(element).color;
}

const tick = (value: number) =>
  value.toLocaleString("en-US", {
    style: "currency",
    currency: "USD",
    notation: "compact",
    maximumSignificantDigits: 3,
  });

function optionsFor(element: HTMLElement, onPoint: (index: number | undefined) => void): Plot.Options {
  const axis = { stroke: colourOf(element, "--muted"), font: FONT, ticks: { show: false } };
  return {
    width: element.clientWidth,
    height: HEIGHT,
    padding: [12, 20, 0, 0],
    legend: { show: false },
    cursor: { y: false, drag: { x: false } },
    scales: { x: { time: false }, y: { range: { min: { soft: 0, mode: 1 }, max: { pad: 0.1 } } } },
    axes: [
      {
        ...axis,
        size: 28,
        space: 72,
        grid: { show: false },
        incrs: [1, 2, 3, 7, 14, 28],
        values: (_, days) => days.map((number) => day(number * DAY_MS)),
      },
      {
        ...axis,
        size: (_, labels) => 12 + 7 * Math.max(...(labels ?? [""]).map(({ length }) => length)),
        space: 44,
        grid: { stroke: colourOf(element, "--line"), width: 1 },
        values: (_, values) => values.map(tick),
      },
    ],
    series: [
      {},
      ...MEASURES.map(({ name }) => ({
        stroke: colourOf(element, `--${name}-colour`),
        fill: name === "charge" ? colourOf(element, "--charge-fill") : undefined,
        width: name === "charge" ? 2 : 1.5,
        points: { show: false },
      })),
    ],
    hooks: { setCursor: [({ cursor }) => onPoint(cursor.idx ?? undefined)] },
  };
}

interface ChartProps {
  days: Day[];
  onPoint: (index: number | undefined) => void;
}

export default function Chart({ days, onPoint }: ChartProps) {
  const ref = useRef<HTMLDivElement>(null);
  const theme = useTheme();
  const point = useEffectEvent(onPoint);

  useEffect(() => {
    const element = ref.current!;
    // Floats only place the lines. The figures beside them stay exact.
    const lines = MEASURES.map(({ name }) => days.map((each) => Number(each[name])));
    const numbers = days.map((each) => Date.parse(each.day) / DAY_MS);
    const plot = new Plot(optionsFor(element, point), [numbers, ...lines], element);
    const resizing = new ResizeObserver(() => plot.setSize({ width: element.clientWidth, height: HEIGHT }));
    resizing.observe(element);
    return () => {
      resizing.disconnect();
      plot.destroy();
    };
  }, [days, theme]);

  return (
    <div ref={ref} role="img" aria-label="Charge, cost and margin by day. The table below has the figures." />
  );
}
