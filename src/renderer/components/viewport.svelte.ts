const SPARE_ROWS = 2

/** Which rows of a long list of equal rows to draw. Attach `watch` to the element that scrolls. */
export class Viewport {
  #element?: HTMLElement
  #top = $state(0)
  #height = $state(innerHeight)

  constructor(
    readonly rowHeight: number,
    /** The height of a header that stays over the rows. */
    readonly header = 0,
  ) {}

  watch = (element: HTMLElement) => {
    this.#element = element
    const measure = () => {
      this.#top = element.scrollTop
      this.#height = element.clientHeight
    }
    const observer = new ResizeObserver(measure)
    observer.observe(element)
    element.addEventListener('scroll', measure, { passive: true })
    return () => {
      observer.disconnect()
    }
  }

  slice<Row>(rows: Row[]): { row: Row; index: number }[] {
    const count = Math.ceil(this.#height / this.rowHeight) + 2 * SPARE_ROWS
    const first = Math.max(
      0,
      Math.min(Math.floor(this.#top / this.rowHeight) - SPARE_ROWS, rows.length - count),
    )
    return rows.slice(first, first + count).map((row, offset) => ({ row, index: first + offset }))
  }

  focus = () => this.#element?.focus()

  reveal(index: number): void {
    const element = this.#element
    // Asking the element where it is would force a layout.
    if (!element || index < 0 || (index === 0 && this.#top === 0)) return
    const top = index * this.rowHeight
    element.scrollTop = Math.min(
      top,
      Math.max(element.scrollTop, top + this.rowHeight + this.header - element.clientHeight),
    )
    this.#top = element.scrollTop
  }

  /** The row that a key moves to, or undefined for any other key. */
  rowAfterKey(key: string, index: number, count: number): number | undefined {
    const page = Math.max(1, Math.floor((this.#height - this.header) / this.rowHeight) - 1)
    const moves: Partial<Record<string, number>> = {
      ArrowDown: 1,
      ArrowUp: -1,
      PageDown: page,
      PageUp: -page,
      Home: -count,
      End: count,
    }
    const move = moves[key]
    return move && Math.max(0, Math.min(count - 1, index + move))
  }
}
