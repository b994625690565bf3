import { dirname } from 'node:path'
import { Disk, type FileCache, type Footprint, type Overlay } from '../disk/disk'
import { Pace } from '../disk/pace'
import { groupBy, remember } from '../disk/values'
import type { AgentSetup } from '../openclaw/agents'
import type { Host } from '../openclaw/host'
import { findProgram, gatewaySearchPath } from '../openclaw/programs'
import { isInstalled, readSetup, type Setup } from '../openclaw/setup'
import { bundledDirOf, limitsOf, planRoots } from './discover/roots'
import { type RootScan, scanRoot } from './discover/scan'
import type { LoadedSkill } from './model'
import { normaliseText } from './parse/frontmatter'

export interface Program {
  /** Where OpenClaw finds it. */
  path?: string
  /** Where it is instead, if OpenClaw does not. */
  elsewhere?: string
}

/** Every fact that verdicts rest on. Nothing after this touches the disk. */
export interface Inventory {
  setup: Setup
  installed: boolean
  bundledDir?: string
  realHome: string
  agents: { setup: AgentSetup; scans: RootScan[] }[]
  /** By the key under which each can be used again. */
  scans: Map<string, RootScan>
  searchedFolders: string[]
  programs: Map<string, Program>
  /** Of the files that share their name with another, by real path. */
  digests: Map<string, string | undefined>
  /** What was read apart from the roots. */
  footprint: Footprint
}

export interface ReadOptions {
  cache?: FileCache
  /** Scans that are known to be current. */
  scans?: ReadonlyMap<string, RootScan>
  overlay?: Overlay
}

const digestOf = (bytes: Buffer) =>
  process.getBuiltinModule('node:crypto').hash('sha1', normaliseText(bytes.toString()).trimEnd())

function digestNamesakes(disk: Disk, skills: LoadedSkill[]): Inventory['digests'] {
  const digests: Inventory['digests'] = new Map()
  for (const copies of groupBy(skills, (skill) => skill.name).values()) {
    if (copies.every((copy) => copy.realPath === copies[0]?.realPath)) continue
    for (const { realPath } of copies) remember(digests, realPath, () => disk.tryParse(realPath, digestOf))
  }
  return digests
}

function findPrograms(disk: Disk, setup: Setup, skills: LoadedSkill[]) {
  const { host, environment, locations, openclaw } = setup
  const nodeDir = openclaw.nodes[0] && dirname(openclaw.nodes[0])
  const gateway = gatewaySearchPath(disk, {
    platform: host.platform,
    env: environment.values,
    home: locations.osHome,
    nodeDir,
  })
  const others = {
    ...gateway,
    folders: openclaw.folders.filter((folder) => !gateway.folders.includes(folder)),
  }
  const programs = new Map<string, Program>()
  for (const name of [
    'brew',
    ...skills.flatMap(({ manifest: { requires } }) => [...requires.bins, ...requires.anyBins]),
  ]) {
    remember(programs, name, () => {
      const path = findProgram(disk, gateway, name)
      return path ? { path } : { elsewhere: findProgram(disk, others, name) }
    })
  }
  return { programs, searchedFolders: gateway.folders }
}

export async function readInventory(
  host: Host,
  { cache = new Map(), scans: current, overlay }: ReadOptions = {},
): Promise<Inventory> {
  const disk = new Disk(cache, overlay)
  const pace = new Pace()
  const setup = readSetup(disk, host)
  const limits = limitsOf(setup)
  const rootsOf = planRoots(disk, setup)
  const isDrafted = ({ footprint }: RootScan) =>
    [...(overlay?.keys() ?? [])].some((path) => footprint.paths.has(path))

  const scans = new Map<string, RootScan>()
  const agents: Inventory['agents'] = []
  for (const agent of setup.agents) {
    const own: RootScan[] = []
    for (const plan of rootsOf(agent)) {
      const key = JSON.stringify([plan, limits])
      const kept = current?.get(key)
      const scan =
        scans.get(key) ??
        (kept && !isDrafted(kept) ? kept : await scanRoot(new Disk(cache, overlay), plan, limits, pace))
      scans.set(key, scan)
      own.push(scan)
    }
    agents.push({ setup: agent, scans: own })
  }

  const skills = [...scans.values()].flatMap((scan) => scan.loaded)
  return {
    setup,
    agents,
    scans,
    installed: isInstalled(disk, setup),
    bundledDir: bundledDirOf(disk, setup),
    realHome: disk.realpath(setup.locations.osHome) ?? setup.locations.osHome,
    ...findPrograms(disk, setup, skills),
    digests: digestNamesakes(disk, skills),
    footprint: disk.footprint,
  }
}

export const sameText = ({ digests }: Inventory, a: { realPath: string }, b: { realPath: string }) =>
  digests.get(a.realPath) === digests.get(b.realPath)
