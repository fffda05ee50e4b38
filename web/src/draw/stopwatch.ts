/** It keeps the times between which it ran, so that it goes back when the scene does. */
export class Stopwatch {
  /** At first it runs from time 0. */
  #laps = [{ start: 0, end: Infinity }];

  reading(time: number): number {
    const within = (start: number, end: number) => Math.max(Math.min(time, end) - start, 0);
    return this.#laps.reduce((sum, { start, end }) => sum + within(start, end), 0);
  }

  isRunning(time: number): boolean {
    return this.#laps.some(({ start, end }) => start <= time && time < end);
  }

  /** Starts or stops it. What it was told after this time is forgotten. */
  toggle(time: number): void {
    const wasRunning = this.isRunning(time);
    this.#laps = this.#laps.filter(({ start }) => start <= time);
    if (wasRunning) this.#laps[this.#laps.length - 1].end = time;
    else this.#laps.push({ start: time, end: Infinity });
  }

  /** It stands at zero. */
  reset(): void {
    this.#laps = [];
  }
}
