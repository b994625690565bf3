import type { Snapshot } from '../../shared/snapshot'
import type { FileCache, Overlay } from '../disk/disk'
import { findProblems, type Problems } from '../findings/find'
import type { Host } from '../openclaw/host'
import type { RootScan } from '../skills/discover/scan'
import { type Inventory, readInventory } from '../skills/inventory'
import { type Resolution, resolve } from '../skills/resolve/resolve'
import { snapshotOf } from '../skills/snapshot'
import { Interest } from './interest'

export interface State {
  resolution: Resolution
  problems: Problems
  snapshot: Snapshot
}

/** Holds the current state, and reads again only the roots that are said to have changed. */
export class LiveState {
  readonly #cache: FileCache = new Map()
  readonly #listeners = new Set<(state: State) => void>()
  #scans = new Map<string, RootScan>()
  #state?: State
  #running: Promise<unknown> = Promise.resolve()
  #next?: Promise<State>
  /** Changes that arrive while a scan runs, which that scan may or may not have seen. */
  #duringScan?: ((scan: RootScan) => boolean)[]

  constructor(
    public host: Host,
    private readonly failed: (error: unknown) => void = () => undefined,
  ) {}

  get current(): State {
    if (!this.#state) throw new Error('The first scan has not finished.')
    return this.#state
  }

  subscribe(listener: (state: State) => void): () => void {
    this.#listeners.add(listener)
    return () => this.#listeners.delete(listener)
  }

  /** Notes a change on disk, and tells whether anything rests on that path. */
  invalidate(path: string, structural = true): boolean {
    const concerned = (scan: Pick<RootScan, 'footprint'>) =>
      Interest.of(scan.footprint).concerns(path, structural)
    const inventory = this.#state?.resolution.inventory
    const isKnown = inventory !== undefined && [inventory, ...inventory.scans.values()].some(concerned)
    this.forget(concerned)
    return isKnown
  }

  forget(isStale: (scan: RootScan) => boolean = () => true): void {
    this.#duringScan?.push(isStale)
    for (const [key, scan] of this.#scans) if (isStale(scan)) this.#scans.delete(key)
  }

  /** Resolves with a state that was read after this call. Calls that wait together share one scan. */
  refresh(): Promise<State> {
    if (!this.#next) {
      this.#next = this.#running.then(() => {
        this.#next = undefined
        return this.#scan()
      })
      this.#running = this.#next.catch(this.failed)
    }
    return this.#next
  }

  async settled(): Promise<State> {
    await this.#running
    return this.#state ?? this.refresh()
  }

  async resolveWith(overlay: Overlay): Promise<Resolution> {
    return resolve(await readInventory(this.host, { cache: this.#cache, scans: this.#scans, overlay }))
  }

  async #scan(): Promise<State> {
    const changes = (this.#duringScan = [] as ((scan: RootScan) => boolean)[])
    const inventory = await readInventory(this.host, { cache: this.#cache, scans: new Map(this.#scans) })
    this.#duringScan = undefined
    this.#scans = new Map(
      [...inventory.scans].filter(([, scan]) => !changes.some((isStale) => isStale(scan))),
    )

    const resolution = resolve(inventory)
    const problems = findProblems(resolution)
    const state = (this.#state = {
      resolution,
      problems,
      snapshot: snapshotOf(resolution, problems.findings),
    })
    for (const listener of this.#listeners) listener(state)
    this.#pruneCache(inventory)
    return state
  }

  #pruneCache(inventory: Inventory): void {
    const footprints = [inventory, ...inventory.scans.values()].map(({ footprint }) => footprint.paths)
    if (this.#cache.size < footprints.reduce((sum, paths) => sum + paths.size, 0)) return
    for (const path of this.#cache.keys())
      if (!footprints.some((paths) => paths.has(path))) this.#cache.delete(path)
  }
}
