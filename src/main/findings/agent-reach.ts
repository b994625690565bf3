import { isOwn } from '../../shared/snapshot'
import { dotted, groupBy, valueAt } from '../disk/values'
import { toolDenial } from '../openclaw/tool-policy'
import { entryPath } from '../skills/resolve/gates'
import type { AgentResolution } from '../skills/resolve/resolve'
import type { Report, Rule } from './rule'

export const missingTools: Rule = ({ inventory, agents }) =>
  agents.flatMap(({ agent, setup, winners }): Report[] => {
    const denial = (tool: 'read' | 'exec') => toolDenial(inventory.setup.config, setup, tool)
    const [noRead, noExec] = [denial('read'), denial('exec')]
    if (!(noRead ?? noExec)) return []
    const visible = winners.filter(({ id }) => agent.verdicts.get(id)?.status === 'visible')
    const report = { severity: 'warning', agentId: agent.id } as const
    if (noRead) {
      return visible.length > 0
        ? [
            {
              ...report,
              at: noRead,
              message: { kind: 'finding.no-read', agent: agent.id, key: dotted(noRead) },
            },
          ]
        : []
    }
    const needy = visible.filter(
      ({ manifest: { requires } }) => requires.bins.length + requires.anyBins.length > 0,
    )
    if (!noExec || needy.length === 0) return []
    const names = needy
      .sort((a, b) => Number(isOwn(b.root)) - Number(isOwn(a.root)))
      .map((skill) => skill.name)
    return [
      {
        ...report,
        at: noExec,
        message: { kind: 'finding.no-exec', agent: agent.id, key: dotted(noExec), names },
      },
    ]
  })

function cutOf({ agent, setup, winners }: AgentResolution) {
  const names = winners.filter(({ id }) => agent.verdicts.get(id)?.status === 'cut').map(({ name }) => name)
  const limit = agent.counts.visible >= agent.prompt.maxSkills ? 'maxSkillsInPrompt' : 'maxSkillsPromptChars'
  const isOwnLimit = valueAt(setup.fields, 'skillsLimits', limit) !== undefined
  const at = isOwnLimit ? [...setup.path, 'skillsLimits', limit] : ['skills', 'limits', limit]
  return { agentId: agent.id, names, at }
}

/** Agents that lose the same skills to the same limit share one finding. */
export const cutSkills: Rule = ({ agents }) => {
  const cuts = agents.filter(({ agent }) => agent.counts.cut > 0).map(cutOf)
  return [...groupBy(cuts, ({ at, names }) => JSON.stringify([at, names])).values()].flatMap((alike) =>
    alike.map(({ agentId, names, at }): Report => {
      const ids = alike.map((cut) => cut.agentId)
      const message = {
        kind: 'finding.cut',
        count: names.length,
        agents: ids,
        names,
        key: dotted(at),
      } as const
      return { severity: 'warning', at, agentId, message }
    }),
  )
}

/** The user has pointed the key somewhere, so plainly expects the skill to work. */
export const unresolvedKeys: Rule = ({ agents, loaded, gatesOf }) =>
  loaded.flatMap((skill) => {
    const { unresolvedKey } = gatesOf(skill)
    return (unresolvedKey ? agents : []).flatMap(({ agent }): Report[] => {
      const { reason, checking } = agent.verdicts.get(skill.id) ?? {}
      if (reason?.kind !== 'gate.key-unresolved' || checking) return []
      return [
        {
          severity: 'warning',
          message: reason,
          at: [...entryPath(skill.key), 'apiKey'],
          agentId: agent.id,
          skillId: skill.id,
        },
      ]
    })
  })

export const watchOff: Rule = ({ inventory }) => {
  const path = ['skills', 'load', 'watch']
  if (valueAt(inventory.setup.config, ...path) !== false) return []
  return [
    {
      severity: 'warning',
      at: path,
      message: { kind: 'finding.watch-off' },
      fix: { ops: [{ op: 'set', path, value: true }] },
    },
  ]
}

/** The program is installed, so the user plainly expects the skill to work. */
export const programsOutOfReach: Rule = ({ inventory, agents, loaded, gatesOf }) =>
  loaded.flatMap((skill) => {
    const { unmet } = gatesOf(skill)
    if (unmet?.kind !== 'gate.program-elsewhere' || !isOwn(skill.root)) return []
    const at = { file: inventory.setup.service?.file ?? skill.filePath }
    return agents.flatMap(({ agent }): Report[] => {
      const verdict = agent.verdicts.get(skill.id)
      if (verdict?.status !== 'gated-out' || verdict.checking) return []
      return [{ severity: 'warning', message: unmet, at, agentId: agent.id, skillId: skill.id }]
    })
  })
