import type { ServerResponse } from "node:http";
import type { Socket } from "node:net";
import type { AllowedRequest } from "@tollway/base";

/** Whether it carries a call, or a request that waits for us. Node has no public way from a socket to its response. */
function isBusy({ _httpMessage: response }: Socket & { _httpMessage?: ServerResponse | null }): boolean {
  if (!response) return false;
  const request: AllowedRequest = response.req;
  return request.allowance !== undefined || (request.complete && !response.headersSent);
}

/** Past the limit, an old idle connection makes way. Refusing the new one would let a hoarder shut out everyone else. */
export class Connections {
  readonly #open = new Set<Socket>();

  add(socket: Socket, limit: number): void {
    const open = this.#open.add(socket);
    socket.on("close", () => open.delete(socket));
    // The new one is idle, so this ends there at the latest.
    for (const oldest of open) {
      if (open.size <= limit) return;
      if (isBusy(oldest)) {
        // To the back, so that the next search does not pass it again.
        open.delete(oldest);
        open.add(oldest);
      } else {
        open.delete(oldest);
        return void oldest.destroy();
      }
    }
  }
}
