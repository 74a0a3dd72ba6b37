/** What a long step has come up with since it last told. */
export interface Findings {
  secondsLeft?: number;
  /** Outlines in degrees, to be drawn until the run ends. */
  outlines?: [number, number][][];
}

/** Each report redraws the page, which takes a core from the work where there is no graphics card. */
const PAUSE_MS = 250;

/** What a run tells the user besides its result: how far it is, and what it assumed, repaired or left out. */
export class Report {
  onProgress?: (share: number, findings?: Findings) => void;
  private readonly notes = new Set<string>();
  private reported = 0;
  private reportedAt = 0;

  note(text: string): void {
    this.notes.add(text);
  }

  progress(share: number, findings?: Findings): void {
    const step = Math.abs(share - this.reported);
    if (!findings && (step < 0.01 || (step < 0.25 && Date.now() - this.reportedAt < PAUSE_MS))) return;
    [this.reported, this.reportedAt] = [share, Date.now()];
    this.onProgress?.(share, findings);
  }

  takeNotes(): string[] {
    const notes = [...this.notes];
    this.notes.clear();
    return notes;
  }
}
