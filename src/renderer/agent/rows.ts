import type { Skill, Verdict } from '../../shared/snapshot'

export interface Row {
  skill: Skill
  verdict: Verdict
}

/** A copy that is not in use has no switch: the key belongs to the one that is. */
export const hasSwitch = ({ verdict }: Row) =>
  verdict.status !== 'shadowed' && verdict.status !== 'not-loaded'
