import type { ViewName } from '../../shared/ipc'
import { app } from './app.svelte'

class Navigation {
  view = $state<ViewName>('agent')
  skillId = $state<string>()
  /** Goes up when something outside the list asks for a skill, so that the list clears its filters for it. */
  jumps = $state(0)
  #agentId = $state<string>()

  readonly agent = $derived(app.agentsById.get(this.#agentId ?? '') ?? app.agents[0])

  showAgent(agentId: string): void {
    this.view = 'agent'
    this.#agentId = agentId
  }

  /** With no agent given, it prefers the current one, and else takes the first that has the skill. */
  showSkill(skillId: string, agentId?: string): void {
    const owner = agentId ?? [this.agent, ...app.agents].find((agent) => agent?.verdicts.has(skillId))?.id
    if (owner) this.showAgent(owner)
    this.skillId = skillId
    this.jumps++
  }
}

export const navigation = new Navigation()
