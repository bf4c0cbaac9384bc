// Loaded into a server with --import. On SIGUSR2 it collects its garbage, and prints what is left.
process.on("SIGUSR2", () => {
  globalThis.gc();
  const { heapUsed, external } = process.memoryUsage();
  console.log(JSON.stringify({ liveBytes: heapUsed + external }));
});
