import { type ChangeDesc, MapMode } from '@codemirror/state'

/** CodeMirror holds every line break as one `\n`. This remembers how each was written, as the text moves. */
export class LineEndings {
  /** By position in the editor. */
  #endings = new Map<number, string>()
  /** For new lines. */
  readonly #usual: string

  constructor(text: string) {
    let folded = 0
    for (const { 0: ending, index } of text.matchAll(/\r\n?|\n/g)) {
      this.#endings.set(index - folded, ending)
      folded += ending.length - 1
    }
    this.#usual = this.#endings.values().next().value ?? '\n'
  }

  follow(changes: ChangeDesc): void {
    const moved = new Map<number, string>()
    for (const [position, ending] of this.#endings) {
      const now = changes.mapPos(position, 1, MapMode.TrackAfter)
      if (now !== null) moved.set(now, ending)
    }
    this.#endings = moved
  }

  restore = (text: string) =>
    text.replace(/\n/g, (_break, position: number) => this.#endings.get(position) ?? this.#usual)
}
