import type { Place, Severity } from '../../shared/snapshot'
import type { Message } from '../../shared/words/message'
import type { KeyPath } from '../disk/values'
import type { Plan } from '../edits/plan'
import type { Resolution } from '../skills/resolve/resolve'

/** What a rule reports. Reports that differ only in their agent become one finding. */
export interface Report {
  severity: Severity
  message: Message
  /** A file and line, or a path in the config. */
  at: Place | KeyPath
  agentId?: string
  skillId?: string
  /** Only where there is no doubt about what the user wants. */
  fix?: Plan
}

export type Rule = (resolution: Resolution) => Report[]
