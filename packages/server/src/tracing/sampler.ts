const ASKED_A_SECOND = 100;
const ASKED_A_SECOND_BY_A_TENANT = 10;

/** By chance and not by the trace's id, which a client can choose. A client that asks gets a little more. */
export class Sampler {
  share = 0;
  readonly #grantedTo = new Map<string, number>();
  #granted = 0;
  #resetsAt = 0;

  keeps(tenant: string, isAskedFor: boolean): boolean {
    return Math.random() < this.share || (isAskedFor && this.#grant(tenant));
  }

  #grant(tenant: string): boolean {
    const now = performance.now();
    if (now >= this.#resetsAt) {
      this.#grantedTo.clear();
      this.#granted = 0;
      this.#resetsAt = now + 1000;
    }
    const theirs = this.#grantedTo.get(tenant) ?? 0;
    if (theirs >= ASKED_A_SECOND_BY_A_TENANT || this.#granted >= ASKED_A_SECOND) return false;
    this.#grantedTo.set(tenant, theirs + 1);
    this.#granted++;
    return true;
  }
}
