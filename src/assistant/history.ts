import { stored } from "../workspace/stored.ts";

const MOST_KEPT = 500;

const kept = stored<string[]>("history", 1, []);

/** What the user has typed, on this visit and earlier ones, walked as in a shell. */
export class RequestHistory {
  private lines: string[] = [];
  /** How many lines back the box is; 0 is the line being typed. */
  private back = 0;
  private typing = "";

  constructor() {
    void kept.load().then((lines) => (this.lines = [...lines, ...this.lines]));
  }

  async add(line: string): Promise<void> {
    const appended = (lines: string[]) => (lines.at(-1) === line ? lines : [...lines, line].slice(-MOST_KEPT));
    this.back = 0;
    this.lines = appended(this.lines);
    // Read again first: another tab may have added to it.
    await kept.save(appended(await kept.load()));
  }

  earlier(current: string): string | undefined {
    if (this.back === 0) this.typing = current;
    return this.back < this.lines.length ? this.lines.at(-++this.back) : undefined;
  }

  later(): string | undefined {
    if (this.back === 0) return undefined;
    return --this.back === 0 ? this.typing : this.lines.at(-this.back);
  }
}
