// Loaded with --import into a server that has no setting for its address, and would listen on all of them.
import { Server } from "node:net";

// oxlint-disable-next-line typescript/unbound-method
const { listen } = Server.prototype;

Server.prototype.listen = function (port, ...rest) {
  return listen.call(this, port, "127.0.0.1", ...rest.filter((each) => typeof each === "function"));
};
