import * as z from 'zod/mini'
import type { Message } from '../../../shared/words/message'
import { dotted, type Fields, fieldsAt, isFields, isList, type KeyPath, valueAt } from '../../disk/values'

/** Something that makes OpenClaw reject the whole config. */
export interface ConfigIssue {
  path: KeyPath
  message: Message
  /** For an unknown key, the keys that are allowed beside it. */
  knownKeys?: string[]
}

const section = <Shape extends z.core.$ZodLooseShape>(shape: Shape) => z.partial(z.strictObject(shape))
const unchecked = (keys: string) => Object.fromEntries(keys.split(/\s+/).map((key) => [key, z.unknown()]))
const texts = z.array(z.string())
const atLeast = (minimum: number) => z.int().check(z.gte(minimum))
const provider = z.string().check(z.regex(/^[a-z][a-z0-9_-]{0,63}$/))

const secretReference = z.union([
  z.strictObject({
    source: z.enum(['env', 'store']),
    provider,
    id: z.string().check(z.regex(/^[A-Z][A-Z0-9_]{0,127}$/)),
  }),
  z.strictObject({ source: z.enum(['file', 'exec']), provider, id: z.string() }),
])

const skills = section({
  allowBundled: texts,
  load: section({ extraDirs: texts, allowSymlinkTargets: texts, watch: z.boolean() }),
  install: section({
    preferBrew: z.boolean(),
    nodeManager: z.enum(['npm', 'pnpm', 'yarn', 'bun']),
    allowUploadedArchives: z.boolean(),
  }),
  limits: section({
    maxCandidatesPerRoot: atLeast(1),
    maxSkillsLoadedPerSource: atLeast(1),
    maxSkillsInPrompt: atLeast(0),
    maxSkillsPromptChars: atLeast(0),
    maxSkillFileBytes: atLeast(0),
  }),
  workshop: section({
    autonomous: section({ mode: z.enum(['off', 'propose', 'auto']) }),
    approvalPolicy: z.enum(['pending', 'auto']),
    maxPending: atLeast(1),
    maxSkillBytes: atLeast(1),
  }),
  entries: z.record(
    z.string(),
    section({
      enabled: z.boolean(),
      apiKey: z.union([z.string(), secretReference]),
      env: z.record(z.string(), z.string()),
      config: z.record(z.string(), z.unknown()),
    }),
  ),
})

const agent = section({
  ...unchecked(`cwd model utilityModel decisionModel models modelPolicy thinkingDefault verboseDefault
    toolProgressDetail reasoningDefault fastModeDefault contextInjection bootstrapMaxChars bootstrapTotalMaxChars
    experimental subagents embeddedAgent params runtime memory humanDelay typingMode tts contextLimits heartbeat
    identity groupChat sandbox tools`),
  name: z.string(),
  description: z.string(),
  workspace: z.string(),
  agentDir: z.string(),
  default: z.boolean(),
  skills: texts,
  skillsLimits: section({ maxSkillsPromptChars: atLeast(0) }),
})

const agents = section({
  ownership: z.literal('explicit'),
  defaults: z.partial(z.object({ workspace: z.string(), skills: texts })),
  entries: z.record(z.string(), agent),
  list: z.array(z.extend(agent, { id: z.string() })),
})

/** The sections that decide skills. The rest of the config is OpenClaw's to validate. */
const schema = z.partial(z.object({ skills, agents }))

function keysAllowedAt(path: KeyPath): string[] {
  const unwrap = (type?: z.core.$ZodType) => (type instanceof z.ZodMiniOptional ? type.def.innerType : type)
  let type: z.core.$ZodType | undefined = schema
  for (const key of path) {
    if (type instanceof z.ZodMiniObject) type = unwrap(type.shape[key])
    else if (type instanceof z.ZodMiniRecord) type = type.def.valueType
    else if (type instanceof z.ZodMiniArray) type = type.def.element
  }
  return type instanceof z.ZodMiniObject ? Object.keys(type.shape) : []
}

function expectation(issue: z.core.$ZodIssue): Message {
  if (issue.code === 'invalid_value') return { kind: 'expect.one-of', values: issue.values.map(String) }
  if (issue.code === 'too_small') return { kind: 'expect.at-least', minimum: Number(issue.minimum) }
  if (issue.code !== 'invalid_type')
    return { kind: issue.code === 'too_big' ? 'expect.number' : 'expect.secret' }
  const { expected } = issue
  if (expected === 'boolean' || expected === 'string' || expected === 'array')
    return { kind: `expect.${expected as 'array'}` }
  return { kind: expected === 'number' || expected === 'int' ? 'expect.number' : 'expect.object' }
}

function schemaIssues(config: Fields): ConfigIssue[] {
  return (schema.safeParse(config).error?.issues ?? []).flatMap((issue): ConfigIssue[] => {
    const path = issue.path as KeyPath
    if (issue.code !== 'unrecognized_keys') {
      return [
        { path, message: { kind: 'config.wrong-type', key: dotted(path), expected: expectation(issue) } },
      ]
    }
    const knownKeys = keysAllowedAt(path)
    return issue.keys.map((key) => ({
      path: [...path, key],
      knownKeys,
      message: { kind: 'config.unknown-key', key: dotted([...path, key]), known: knownKeys },
    }))
  })
}

export interface RosterEntry {
  id: string
  path: KeyPath
  fields: Fields
}

export function rosterOf(config: Fields): RosterEntry[] {
  const list = valueAt(config, 'agents', 'list')
  const listed = isList(list) && valueAt(config, 'agents', 'entries') === undefined
  const rows = listed
    ? list.map((fields, index) => ({ id: valueAt(fields, 'id'), path: ['agents', 'list', index], fields }))
    : Object.entries(fieldsAt(config, 'agents', 'entries')).map(([id, fields]) => ({
        id,
        path: ['agents', 'entries', id],
        fields,
      }))
  return rows.flatMap(({ id, path, fields }) =>
    typeof id === 'string' && isFields(fields) ? [{ id, path, fields }] : [],
  )
}

function rosterIssues(config: Fields): ConfigIssue[] {
  const { ownership, list, entries } = fieldsAt(config, 'agents')
  const roster = rosterOf(config)
  const issues: ConfigIssue[] = []
  const add = (path: KeyPath, message: Message) => issues.push({ path, message })
  if (list !== undefined && entries !== undefined) add(['agents', 'list'], { kind: 'config.two-rosters' })

  const seen = new Set<string>()
  for (const { id, path } of roster) {
    const wellFormed = /^[a-z0-9_][a-z0-9_-]{0,63}$/.test(path[1] === 'list' ? id : id.toLowerCase())
    if (!wellFormed) add(path, { kind: 'config.agent-id', id })
    else if (seen.has(id.toLowerCase())) add(path, { kind: 'config.agent-twice', id })
    seen.add(id.toLowerCase())
  }

  const marked = roster.filter(({ fields }) => fields.default === true)
  const surplus = ownership === 'explicit' ? marked : marked.slice(1)
  for (const { id, path } of surplus) add([...path, 'default'], { kind: 'config.surplus-default', id })
  if (ownership === 'explicit' && roster.length === 0)
    add(['agents', 'ownership'], { kind: 'config.no-agents' })
  if (ownership === undefined && roster.length > 1 && marked.length === 0)
    add(['agents'], { kind: 'config.no-owner' })
  return issues
}

export const configIssues = (config: Fields) => [...schemaIssues(config), ...rosterIssues(config)]
