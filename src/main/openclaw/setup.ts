import { type Message, Refusal } from '../../shared/words/message'
import type { Disk } from '../disk/disk'
import type { Fields } from '../disk/values'
import { type AgentSetup, readAgents, sharedAgentDirIssues } from './agents'
import { restoreBaseline } from './auto-restore'
import { type ConfigDocument, readConfigDocument } from './config/document'
import { type ConfigIssue, configIssues } from './config/schema'
import { type Baseline, NO_STORED_STATE, readStoredState, type StoredState } from './database'
import { Environment } from './environment'
import type { Host } from './host'
import { locate, type Locations } from './locations'
import { findPackage, type PackageSearch } from './package'
import { findService, hasWslGateway, type Service } from './service'

/** The config, and the environment that it is read in. */
export interface Configuration {
  host: Host
  service?: Service
  locations: Locations
  environment: Environment
  document: ConfigDocument
  /** The merged config with `${NAME}` filled in. It holds secrets. */
  config: Fields
  issues: ConfigIssue[]
  agents: AgentSetup[]
}

/** One installation of OpenClaw: everything but its skills. */
export interface Setup extends Configuration {
  openclaw: PackageSearch
  stored: StoredState
  restoreBaseline?: Baseline
  databaseFault?: Message
  gatewayInWsl: boolean
}

export function readConfiguration(disk: Disk, host: Host): Configuration {
  const service = findService(disk, host)
  const environment = new Environment(host.platform, service?.env ?? host.env)
  const cwd = service ? (service.cwd ?? locate(service.env, host.cwd, disk).osHome) : host.cwd
  environment.addDotenvFiles(disk, locate(environment.values, cwd, disk))

  // A `.env` file may move the state or the config.
  const locations = locate(environment.values, cwd, disk)
  const document = readConfigDocument(disk, locations, environment.values)
  environment.addConfigVariables(document.merged, document.path)
  const config = environment.substitute(document.merged) as Fields
  environment.addConfigVariables(config, document.path)

  const agents = readAgents(config, locations, environment.values)
  const issues = [...configIssues(config), ...sharedAgentDirIssues(disk, agents)]
  return { host, service, locations, environment, document, config, issues, agents }
}

export function readSetup(disk: Disk, host: Host): Setup {
  const configuration = readConfiguration(disk, host)
  const { locations, service } = configuration
  const openclaw = host.sample
    ? { nodes: [], folders: [] }
    : findPackage(disk, host, locations.osHome, service?.command)
  const found = { ...configuration, openclaw, gatewayInWsl: !service && hasWslGateway(disk, host) }
  try {
    return {
      ...found,
      stored: readStoredState(disk, locations.stateDir),
      restoreBaseline: restoreBaseline(disk, locations),
    }
  } catch (error) {
    if (!(error instanceof Refusal)) throw error
    return { ...found, stored: NO_STORED_STATE, databaseFault: error.reason }
  }
}

/** Whether there is anything of OpenClaw's on this machine to show. */
export const isInstalled = (disk: Disk, { openclaw, locations }: Setup) =>
  openclaw.found !== undefined || disk.isFolder(locations.stateDir) || disk.exists(locations.configPath)

export function rejection({ document, issues }: Configuration): Message | undefined {
  const cause = document.fault?.message ?? issues[0]?.message
  return cause && { kind: 'blocked.config', cause }
}

export function readOnlyReason({ environment, host }: Configuration): Message | undefined {
  const variable = ['OPENCLAW_NIX_MODE', 'OPENCLAW_CONFIG_READONLY'].find((name) =>
    [environment.values, host.env].some((env) => env[name]?.trim() === '1'),
  )
  return variable ? { kind: 'edit.read-only-mode', variable } : undefined
}
