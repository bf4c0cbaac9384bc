import type { Topology, TopologyHost } from "@tollway/client";
import { capitalized, plural } from "../../lib/text.ts";

export interface Node {
  id: string;
  name: string;
  detail: string;
  /** Said when it is pointed at. */
  more?: string;
  /** The ids of the nodes, in later columns, that it sends data to. */
  sendsTo: string[];
  isHosted?: boolean;
  hasWarning?: boolean;
}

const TOLLWAY = "tollway";

/** Four columns: who calls, Tollway, what it offers, and the hosts that data then goes to. */
export function columnsOf({
  loops,
  listen,
  publicUrl,
  credentials,
  models,
  sources,
  hosts,
  warnings,
}: Topology) {
  const isWarned = (name: string) =>
    warnings.some(({ code, subject }) => code !== "unbounded_spend" && subject === name);

  const offers: Node[] = [
    ...models.map(({ name, model, replicas, fallbacks, tenant }) => ({
      id: `model ${tenant} ${name}`,
      name,
      detail:
        fallbacks.length > 0
          ? `Model, falls back to ${fallbacks.join(", ")}`
          : tenant
            ? `Model of ${tenant}`
            : "Model",
      more: model ?? undefined,
      sendsTo: replicas.map(({ host }) => host),
      hasWarning: isWarned(name),
    })),
    ...sources.map(({ name, kind, tools, answered, hosts: sendsTo, isolation }) => ({
      id: `source ${name}`,
      name,
      detail: `${answered ? plural(tools.length, "tool") : "No answer"}, ${kind}`,
      more: isolation,
      sendsTo,
      hasWarning: isWarned(name),
    })),
  ];
  const hostNode = ({ id, name, kind, address, location, gets }: TopologyHost): Node => ({
    id,
    name,
    detail: address,
    more: `${capitalized(kind)}. Gets ${gets}`,
    sendsTo: [],
    isHosted: location === "hosted",
    hasWarning: isWarned(name),
  });
  const reached = new Set(offers.flatMap(({ sendsTo }) => sendsTo));
  const services = hosts.filter(({ id }) => !reached.has(id)).map(({ id }) => id);
  const order = [...reached, ...services];

  const callers = loops.map(({ name, runs, identity }) => ({
    id: `loop ${name}`,
    name: capitalized(name),
    detail: capitalized(identity),
    more: `Runs ${runs}`,
    sendsTo: [TOLLWAY],
  }));
  const gate = {
    id: TOLLWAY,
    name: "Tollway",
    detail: publicUrl ?? listen,
    more: `Takes ${credentials.join("; ")}`,
    sendsTo: [...offers.map(({ id }) => id), ...services],
  };
  const columns: { title: string; nodes: Node[] }[] = [
    { title: "Callers", nodes: callers },
    { title: "The gate", nodes: [gate] },
    { title: "Models and tools", nodes: offers },
    { title: "Hosts", nodes: hosts.map(hostNode).sort((a, b) => order.indexOf(a.id) - order.indexOf(b.id)) },
  ];
  return columns;
}
