// Loaded into the server with --import. A run whose id is before-N or after-N stands still for ever at the commit
// of its Nth event, so that one kill finds a run at every boundary.
const { Journal } = await import(new URL("../../dist/runs/src/journal.js", import.meta.url).href);

const counts = new WeakMap();

function freezeAt(place, journal) {
  if (journal.row.id !== `${place}-${counts.get(journal)}`) return undefined;
  console.log(`frozen ${journal.row.id}`);
  return new Promise(() => {});
}

for (const method of ["append", "end"]) {
  const commit = Journal.prototype[method];
  Journal.prototype[method] = async function (...args) {
    counts.set(this, (counts.get(this) ?? 0) + 1);
    await freezeAt("before", this);
    const result = await commit.apply(this, args);
    await freezeAt("after", this);
    return result;
  };
}
