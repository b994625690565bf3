import type { Snapshot } from '../../shared/snapshot'
import type { FileCache, Overlay } from '../disk/disk'
import { type Footprint, Recollection } from '../disk/footprint'
import { remember } from '../disk/values'
import { findProblems, type Problems } from '../findings/find'
import type { Host } from '../openclaw/host'
import type { RootScan } from '../skills/discover/scan'
import { footprintsOf, type Inventory, readInventory, type Surroundings } from '../skills/inventory'
import { type Resolution, resolve } from '../skills/resolve/resolve'
import { snapshotOf } from '../skills/snapshot'
import { Interest } from './interest'

export interface State {
  resolution: Resolution
  problems: Problems
  snapshot: Snapshot
}

/** Holds the current state, and reads again only what is said to have changed. */
export class LiveState {
  readonly #listeners = new Set<(state: State) => void>()
  #surroundings?: Surroundings
  #scans = new Map<string, RootScan>()
  #recollections = new Map<string, Recollection>()
  #state?: State
  #running: Promise<unknown> = Promise.resolve()
  #next?: Promise<State>
  /** News that arrives while a scan runs, which that scan may or may not have seen. It is told again after. */
  #duringScan?: (() => unknown)[]

  constructor(
    public host: Host,
    private readonly cache: FileCache = new Map(),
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
    const inventory = this.#state?.resolution.inventory
    const concerns = (footprint: Footprint) => Interest.of(footprint).concerns(path, structural)
    const isKnown = inventory !== undefined && footprintsOf(inventory).some(concerns)
    // The scan under way may come to rest on it, and then nobody else would ask for another.
    this.#duringScan?.push(
      () => this.invalidate(path, structural) && !isKnown && this.catchUp().catch(() => 0),
    )
    if (!isKnown) return false

    if (concerns(inventory.surroundings.footprint)) this.#surroundings = undefined
    for (const [key, scan] of this.#scans) {
      if (!concerns(scan.footprint)) continue
      this.#scans.delete(key)
      remember(this.#recollections, key, () => new Recollection(scan.footprint))
    }
    for (const recollection of this.#recollections.values()) recollection.noteChange(path)
    return true
  }

  /** Drops what may have changed with no word of where. */
  forget(isStale: (footprint: Footprint) => boolean = () => true): void {
    this.#duringScan?.push(() => this.forget(isStale))
    this.#surroundings = undefined
    this.#recollections.clear()
    for (const [key, { footprint }] of this.#scans) if (isStale(footprint)) this.#scans.delete(key)
  }

  /** As `catchUp`, but the config and all else outside the roots is read again in any case. */
  refresh(): Promise<State> {
    this.forget(() => false)
    return this.catchUp()
  }

  /** Resolves with a state that was read after this call. Calls that wait together share one scan. */
  catchUp(): Promise<State> {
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
    return resolve(await readInventory(this.host, { cache: this.cache, scans: this.#scans, overlay }))
  }

  async #scan(): Promise<State> {
    const news: (() => unknown)[] = (this.#duringScan = [])
    const inventory = await readInventory(this.host, {
      cache: this.cache,
      surroundings: this.#surroundings,
      scans: new Map(this.#scans),
      recollections: this.#recollections,
    }).finally(() => (this.#duringScan = undefined))

    const resolution = resolve(inventory)
    const problems = findProblems(resolution)
    const state = (this.#state = {
      resolution,
      problems,
      snapshot: snapshotOf(resolution, problems.findings),
    })
    this.#surroundings = inventory.surroundings
    this.#scans = new Map(inventory.scans)
    this.#recollections = new Map()
    for (const tell of news) tell()
    for (const listener of this.#listeners) listener(state)
    this.#pruneCache(inventory)
    return state
  }

  #pruneCache(inventory: Inventory): void {
    const seen = footprintsOf(inventory).map(({ paths }) => paths)
    if (this.cache.size < seen.reduce((sum, paths) => sum + paths.size, 0)) return
    for (const path of this.cache.keys()) if (!seen.some((paths) => paths.has(path))) this.cache.delete(path)
  }
}
