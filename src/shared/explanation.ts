import type { Place, RootKind, Verdict } from './snapshot'
import type { Message } from './words/message'

export type CheckName =
  | 'loads'
  | 'precedence'
  | 'enabled'
  | 'allowlist'
  | 'system'
  | 'programs'
  | 'variables'
  | 'config'
  | 'prompt'
  | 'command'

export interface Check {
  name: CheckName
  outcome: 'pass' | 'fail' | 'neutral' | 'checking'
  message: Message
  place?: Place
  /** The folders or files in which OpenClaw looks. */
  searched?: string[]
}

export interface Copy {
  id: string
  root: RootKind
  filePath: string
  wins: boolean
  sameAsWinner: boolean
}

export interface Variable {
  name: string
  /** Whether the skill's config entry holds a value for it. */
  stored: boolean
}

/** Why one file has its status for one agent. */
export interface Explanation {
  verdict: Verdict
  checks: Check[]
  copies: Copy[]
  homepage?: string
  installCommand?: string
  apiKey?: Variable
  variables: Variable[]
}
