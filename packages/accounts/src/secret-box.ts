import { createCipheriv, createDecipheriv, hkdfSync, randomBytes } from "node:crypto";

const CIPHER = "aes-256-gcm";
const NONCE_BYTES = 12;
const TAG_BYTES = 16;

interface BoxKey {
  /** Starts everything that this key seals, and says nothing about the key itself. */
  label: string;
  bytes: Buffer;
}

function deriveKey(secret: string): BoxKey {
  const derive = (purpose: string, length: number) =>
    Buffer.from(hkdfSync("sha256", secret, "tollway", purpose, length));
  return {
    label: `v1.${derive("secret box label", 6).toString("hex")}.`,
    bytes: derive("secret box key", 32),
  };
}

/** Encrypts what Tollway must store and read back. The first secret seals, and any of them opens. */
export class SecretBox {
  #readSecrets: () => string[];
  #derived: BoxKey[] | undefined;

  /** A function is called at first use, so that a command which seals nothing makes no secret. */
  constructor(secrets: string[] | (() => string[])) {
    this.#readSecrets = typeof secrets === "function" ? secrets : () => secrets;
  }

  rotate(secrets: string[]): void {
    this.#readSecrets = () => secrets;
    this.#derived = undefined;
  }

  /** `context` names the value's place, such as its tenant and row, so that it opens nowhere else. */
  seal(text: string, context: string): string {
    const [key] = this.#keys;
    if (!key) throw new Error("There is no secret to encrypt with.");
    const nonce = randomBytes(NONCE_BYTES);
    const cipher = createCipheriv(CIPHER, key.bytes, nonce).setAAD(Buffer.from(context));
    const encrypted = Buffer.concat([cipher.update(text, "utf8"), cipher.final()]);
    return key.label + Buffer.concat([nonce, cipher.getAuthTag(), encrypted]).toString("base64url");
  }

  /** Throws if its secret is no longer listed, its context is another, or it was altered. */
  open(sealed: string, context: string): string {
    const key = this.#keys.find(({ label }) => sealed.startsWith(label));
    if (!key) throw new Error("A stored value was encrypted with a secret that the config no longer lists.");
    const bytes = Buffer.from(sealed.slice(key.label.length), "base64url");
    try {
      const nonce = bytes.subarray(0, NONCE_BYTES);
      const decipher = createDecipheriv(CIPHER, key.bytes, nonce, { authTagLength: TAG_BYTES })
        .setAAD(Buffer.from(context))
        .setAuthTag(bytes.subarray(NONCE_BYTES, NONCE_BYTES + TAG_BYTES));
      const encrypted = bytes.subarray(NONCE_BYTES + TAG_BYTES);
      return Buffer.concat([decipher.update(encrypted), decipher.final()]).toString();
    } catch (cause) {
      throw new Error("A stored value was altered, or belongs somewhere else.", { cause });
    }
  }

  /** False if it must be sealed again before the older secrets can leave the list. */
  isCurrent(sealed: string): boolean {
    const [key] = this.#keys;
    return key !== undefined && sealed.startsWith(key.label);
  }

  get #keys(): BoxKey[] {
    return (this.#derived ??= this.#readSecrets().map(deriveKey));
  }
}
