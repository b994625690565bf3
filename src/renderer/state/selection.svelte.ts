import { SvelteSet } from 'svelte/reactivity'

/** The rows that are picked for a bulk edit. */
export class Selection {
  readonly ids = new SvelteSet<string>()
  #anchor?: string

  toggle(id: string): void {
    if (!this.ids.delete(id)) this.ids.add(id)
    this.#anchor = id
  }

  /** Adds everything between the last row that was picked, or `from`, and `id`. */
  extend(order: string[], id: string, from = this.#anchor ?? id): void {
    const ends = [order.indexOf(from), order.indexOf(id)].filter((index) => index >= 0)
    this.addAll(order.slice(Math.min(...ends), Math.max(...ends) + 1))
    this.#anchor = id
  }

  addAll(ids: string[]): void {
    for (const id of ids) this.ids.add(id)
  }

  clear = (): void => {
    this.ids.clear()
    this.#anchor = undefined
  }
}
