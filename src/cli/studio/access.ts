import { randomBytes, timingSafeEqual } from 'node:crypto';

const newSecret = (): string => randomBytes(16).toString('hex');

function matches(given: string | null, secret: string): boolean {
  const [one, other] = [Buffer.from(given ?? ''), Buffer.from(secret)];
  return one.length === other.length && timingSafeEqual(one, other);
}

/** Loopback is open to every user of a machine, so the scene is kept behind a secret of this run. */
export class Access {
  readonly token: string = newSecret();
  /** Stands for the token once. It is for a browser's command line, which other users can list. */
  readonly ticket: string = newSecret();
  #ticketUsed = false;

  admits(token: string | null): boolean {
    return matches(token, this.token);
  }

  /** Gives the token, the first time that the ticket is shown. */
  redeem(ticket: string | null): string | undefined {
    if (this.#ticketUsed || !matches(ticket, this.ticket)) return undefined;
    this.#ticketUsed = true;
    return this.token;
  }
}
