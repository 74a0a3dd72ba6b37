/** What a run tells the user besides its result: how far it is, and what it assumed, repaired or left out. */
export class Report {
  onProgress?: (share: number) => void;
  private readonly notes = new Set<string>();
  private reported = 0;

  note(text: string): void {
    this.notes.add(text);
  }

  progress(share: number): void {
    if (Math.abs(share - this.reported) < 0.01) return;
    this.reported = share;
    this.onProgress?.(share);
  }

  takeNotes(): string[] {
    const notes = [...this.notes];
    this.notes.clear();
    return notes;
  }
}
