/** Reads Tollway's own event streams, in which an event is a line with its number and a line of JSON. */
export async function* numberedEvents<Event>({
  body,
}: Response): AsyncGenerator<{ id: number; event: Event }> {
  if (!body) return;
  // Safari cannot iterate over a stream.
  const reader = body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  let id = 0;
  try {
    for (let read = await reader.read(); !read.done; read = await reader.read()) {
      const [first, ...others] = read.value.split("\n");
      rest += first;
      for (const next of others) {
        if (rest.startsWith("id: ")) id = Number(rest.slice("id: ".length));
        if (rest.startsWith("data: ")) yield { id, event: JSON.parse(rest.slice("data: ".length)) };
        rest = next;
      }
    }
  } finally {
    reader.cancel().catch(() => {});
  }
}
