const MOST_STEPS = 200;
/** Older steps are dropped beyond this, though never the last. A million points take 24 MB a step. */
const MOST_BYTES = 200e6;

/** Undo and redo over immutable values. */
export class History<T> {
  #past: T[] = [];
  #future: T[] = [];

  constructor(private readonly sizeOf: (value: T) => number) {}

  get canUndo(): boolean {
    return this.#past.length > 0;
  }

  get canRedo(): boolean {
    return this.#future.length > 0;
  }

  /** Keeps the value that an edit is about to replace. */
  record(replaced: T): void {
    this.#future = [];
    this.#past.push(replaced);
    const bytes = (): number => this.#past.reduce((sum, value) => sum + this.sizeOf(value), 0);
    while (this.#past.length > 1 && (this.#past.length > MOST_STEPS || bytes() > MOST_BYTES)) this.#past.shift();
  }

  /** Steps back or forward. `leave` gives what to keep of the present, knowing what will replace it. */
  travel(direction: "undo" | "redo", leave: (next: T) => T): T | undefined {
    const [from, to] = direction === "undo" ? [this.#past, this.#future] : [this.#future, this.#past];
    const next = from.pop();
    if (next) to.push(leave(next));
    return next;
  }
}
