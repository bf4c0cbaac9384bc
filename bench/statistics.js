export function median(values) {
  const sorted = Float64Array.from(values).sort();
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

export const percentile = (values, percent) =>
  Float64Array.from(values).sort()[Math.ceil((values.length * percent) / 100) - 1];

export const spread = (values) => ({
  median: median(values),
  min: Math.min(...values),
  max: Math.max(...values),
});

/** The spread of `read(round)`, over the rounds that have all that it reads. Undefined if none has. */
export function across(rounds, read) {
  const values = rounds.map(read).filter(Number.isFinite);
  return values.length > 0 ? spread(values) : undefined;
}
