import { dirname } from 'node:path'
import type { Footprint } from '../disk/disk'
import { remember } from '../disk/values'

/** A footprint, arranged for deciding whether a change on disk concerns it. */
export class Interest {
  /** Every folder in which a change could matter, whether or not it exists. */
  readonly folders = new Set<string>()

  static readonly #known = new WeakMap<Footprint, Interest>()

  static of = (footprint: Footprint) => remember(Interest.#known, footprint, () => new Interest(footprint))

  private constructor(private readonly footprint: Footprint) {
    for (const dir of footprint.listings) this.#addWithAncestors(dir)
    for (const path of footprint.paths) this.#addWithAncestors(dirname(path))
  }

  /** `structural` is a path that came, went or was replaced, as opposed to one whose content changed. */
  concerns(path: string, structural: boolean): boolean {
    const { paths, listings } = this.footprint
    return paths.has(path) || this.folders.has(path) || (structural && listings.has(dirname(path)))
  }

  #addWithAncestors(start: string): void {
    for (let dir = start; !this.folders.has(dir); dir = dirname(dir)) this.folders.add(dir)
  }
}
