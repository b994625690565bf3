import * as z from 'zod/mini'
import { type Change, editSchema, type Preview, text } from './edits'
import type { Explanation } from './explanation'
import type * as Life from './lifecycle'
import { SKILL_NAME } from './lifecycle'
import type { Patch } from './patch'
import { type InstallationChoice, type Preferences, preferencesSchema } from './settings'
import type { Snapshot } from './snapshot'
import type { Message } from './words/message'
import type { Language } from './words/translator'

export type WatchStatus =
  { mode: 'starting' } | { mode: 'watching'; folders: number } | { mode: 'polling'; code: string }

/** Everything that the window draws. */
export interface AppState {
  /** Undefined until the first scan has finished. */
  snapshot?: Snapshot
  /** Goes up with every scan, even one that changes only what the snapshot leaves out. */
  scan: number
  failure?: Message
  notices: Message[]
  preferences: Preferences
  language: Language
  platform: string
  installation: InstallationChoice
  profiles: string[]
  startsAtLogin: boolean
  changes: Change[]
  watch: WatchStatus
}

export type ViewName = 'agent' | 'grid' | 'problems' | 'workshop' | 'changes' | 'sources' | 'settings'

/** Something that the menu, the tray or a notification asks of the window. */
export type Command =
  | { kind: 'show'; view: ViewName; agentId?: string; skillId?: string }
  | { kind: 'search' | 'undo' | 'new-skill' | 'install' | 'close-requested' }

export interface Events {
  state: Patch
  command: Command
  progress: { job: number; line: string }
}

const nothing = z.object({})
const skill = z.object({ skillId: text })
const longText = z.string().check(z.maxLength(16 * 1024 * 1024))
const job = { job: z.int() }
const consents = { force: z.boolean(), acknowledge: z.boolean() }
const proposal = { ...job, agentId: text, id: z.string().check(z.regex(/^\w[\w.-]*$/)) }
const words = z.array(text).check(z.maxLength(100))

/** Every request that the window can make. It names skills by id, and never hands over a path to read. */
export const requests = {
  'app:follow': nothing,
  'app:painted': nothing,
  'app:preferences': z.partial(preferencesSchema),
  'app:start-at-login': z.object({ on: z.boolean() }),
  'app:use-profile': z.object({ profile: z.nullable(text) }),
  'app:use-folder': nothing,
  'app:pick-folder': nothing,
  'app:copy': z.object({ text: longText }),
  'app:open-link': z.object({ url: text }),
  'app:unsaved': z.object({ unsaved: z.boolean() }),
  'app:answer-close': z.object({ close: z.boolean() }),
  'app:text-undo': nothing,

  'edit:preview': editSchema,
  'edit:apply': editSchema,
  'edit:undo': z.object({ id: z.int() }),
  'finding:reveal': z.object({ findingId: z.string() }),
  'agent:last-use': z.object({ agentId: text }),

  'skill:explain': z.extend(skill, { agentId: text }),
  'skill:text': skill,
  'skill:files': skill,
  'skill:provenance': skill,
  'skill:homepage': skill,
  'skill:reveal': skill,
  'skill:open-in-editor': skill,
  'skill:try-line': z.extend(skill, { agentId: text }),
  'skill:judge-draft': z.extend(skill, { text: longText }),
  'skill:save': z.extend(skill, { before: longText, after: longText }),
  'skill:override': z.extend(skill, { agentId: text }),
  'skill:remove': skill,
  'skill:create': z.object({
    rootDir: text,
    name: z.string().check(z.regex(SKILL_NAME)),
    description: text,
    body: longText,
    gates: z.object({ os: words, bins: words, env: words }),
  }),

  'job:cancel': z.object(job),
  'openclaw:compare': z.object(job),
  'registry:search': z.object({ ...job, query: text }),
  'registry:verify': z.extend(skill, job),
  'registry:update': z.object({ ...job, ...consents, skillId: z.nullable(text) }),
  'install:review': z.object({ ...job, ref: text, agentId: z.nullable(text) }),
  'install:run': z.object({ ...job, ...consents, ticket: z.int() }),
  'workshop:list': z.object({ ...job, agentId: text }),
  'workshop:inspect': z.object(proposal),
  'workshop:decide': z.object({
    ...proposal,
    verb: z.enum(['apply', 'reject', 'quarantine']),
    revision: text,
  }),
  'publish:review': skill,
  'publish:run': z.extend(skill, { ...job, digest: text }),
}

export type Channel = keyof typeof requests
export type Request<Name extends Channel> = z.infer<(typeof requests)[Name]>

interface Answers {
  'app:pick-folder': string | undefined
  'edit:preview': Preview
  'edit:apply': Change | undefined
  'edit:undo': Message[]
  'agent:last-use': Map<string, number>
  'skill:explain': Explanation | undefined
  'skill:text': string
  'skill:files': Life.FileList
  'skill:provenance': Life.Provenance
  'skill:try-line': string
  'skill:judge-draft': Life.DraftVerdicts
  'skill:save': Change
  'skill:override': Life.CommandResult
  'skill:create': Life.CommandResult
  'openclaw:compare': Life.Comparison
  'registry:search': Life.SearchResult[]
  'registry:verify': Life.RegistryVerdict
  'registry:update': Life.CommandResult | Life.Consent
  'install:review': Life.InstallReview
  'install:run': Life.CommandResult | Life.Consent
  'workshop:list': Life.ProposalSummary[]
  'workshop:inspect': Life.Proposal
  'workshop:decide': Life.CommandResult
  'publish:review': Life.PublishReview
  'publish:run': Life.CommandResult
}

export type Answer<Name extends Channel> = Name extends keyof Answers ? Answers[Name] : unknown

export type Reply<Value> = { value: Value } | { refused: Message }

/** What the preload script gives the page. */
export interface Bridge {
  request: <Name extends Channel>(channel: Name, request: Request<Name>) => Promise<Reply<Answer<Name>>>
  listen: <Name extends keyof Events>(name: Name, listener: (event: Events[Name]) => void) => void
}
