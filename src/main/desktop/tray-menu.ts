import type { MenuItemConstructorOptions } from 'electron'
import type { AppState, Command } from '../../shared/ipc'
import { needsAttention, type Skill, type Snapshot } from '../../shared/snapshot'
import { clip, oneLine } from '../../shared/untrusted-text'
import type { Translator } from '../../shared/words/translator'
import { unique } from '../disk/values'

const MAX_PROBLEMS = 3
const MAX_RECENT = 5
const MAX_LABEL = 72

export interface TrayActions {
  open: (command?: Command) => void
  flip: (key: string, on: boolean) => void
  quit: () => void
}

type Item = MenuItemConstructorOptions

/** A single `&` would mark a shortcut letter. */
const label = (text: string) => clip(oneLine(text), MAX_LABEL).replaceAll('&', '&&')

export const needsAnAlert = ({ snapshot, failure }: AppState) =>
  failure !== undefined || [...(snapshot?.findings.values() ?? [])].some(needsAttention)

function agentItems({ agents }: Snapshot, { t }: Translator, { open }: TrayActions): Item[] {
  return [...agents.values()].map(({ id, blocked, counts }) => {
    const others = (['cut', 'gated-out', 'not-loaded'] as const).filter((status) => counts[status] > 0)
    const parts = [
      t('tray.visible', { count: counts.visible }),
      ...others.map((status) => t(`tray.${status}`, { count: counts[status] })),
    ]
    return {
      label: label(`${clip(id, 24)}: ${blocked ? t('tray.blocked') : parts.join(', ')}`),
      click: () => {
        open({ kind: 'show', view: 'agent', agentId: id })
      },
    }
  })
}

function reviewItems(
  { findings, skills, agents }: Snapshot,
  { t, say }: Translator,
  { open }: TrayActions,
): Item[] {
  const problems = [...findings.values()].filter(needsAttention)
  const items: Item[] = problems.slice(0, MAX_PROBLEMS).map(({ message, skillId, agentIds: [agentId] }) => {
    const name = skillId && skills.get(skillId)?.name
    return {
      label: label(`⚠ ${name ? `${name}: ` : ''}${say(message)}`),
      click: () => {
        open(name ? { kind: 'show', view: 'agent', agentId, skillId } : { kind: 'show', view: 'problems' })
      },
    }
  })
  const pending = [...agents.values()].reduce((sum, agent) => sum + agent.pendingProposals, 0)
  const show = (view: 'problems' | 'workshop') => () => {
    open({ kind: 'show', view })
  }
  if (problems.length > MAX_PROBLEMS)
    items.push({ label: t('tray.all-problems', { count: problems.length }), click: show('problems') })
  if (pending > 0) items.push({ label: t('tray.proposals', { count: pending }), click: show('workshop') })
  return items
}

function switchItems(
  state: AppState,
  { skills, installation }: Snapshot,
  { t }: Translator,
  { flip }: TrayActions,
): Item[] {
  const recent = unique(
    state.changes.flatMap(({ keys = [], configPath }) =>
      configPath === installation.configPath ? keys.slice(0, MAX_RECENT) : [],
    ),
  ).slice(0, MAX_RECENT)
  const byKey = new Map<string, Skill | undefined>(
    [...state.preferences.pinned, ...recent].map((key) => [key, undefined]),
  )
  if (byKey.size === 0) return []
  for (const skill of skills.values())
    if (skill.skillKey !== undefined && byKey.has(skill.skillKey)) byKey.set(skill.skillKey, skill)
  const items = [...byKey].flatMap(([key, skill]): Item[] =>
    skill
      ? [
          {
            type: 'checkbox',
            label: label(skill.name),
            checked: skill.switchedOn,
            enabled: !installation.readOnly,
            click: () => {
              flip(key, !skill.switchedOn)
            },
          },
        ]
      : [],
  )
  return items.length > 0 ? [{ label: t('tray.switches'), enabled: false }, ...items] : []
}

export function trayMenu(state: AppState, words: Translator, actions: TrayActions): Item[] {
  const { snapshot, failure } = state
  const { t } = words
  const caveats = (snapshot?.installation.notices ?? []).flatMap(({ kind }) =>
    kind === 'notice.sample'
      ? [t('tray.sample')]
      : kind === 'notice.remote' || kind === 'notice.wsl'
        ? [t('tray.not-the-gateway')]
        : [],
  )
  const headings = [...caveats, ...(failure ? [words.say(failure)] : snapshot ? [] : [t('app.loading')])]
  const sections: Item[][] = [
    [
      ...headings.map((text) => ({ label: label(text), enabled: false })),
      ...(snapshot ? agentItems(snapshot, words, actions) : []),
    ],
    snapshot ? reviewItems(snapshot, words, actions) : [],
    snapshot ? switchItems(state, snapshot, words, actions) : [],
    // Linux may send no click on the icon itself, so the menu always has a way in.
    [
      {
        label: t('tray.open'),
        click: () => {
          actions.open()
        },
      },
      { label: t('menu.quit'), click: actions.quit },
    ],
  ]
  return sections
    .filter((items) => items.length > 0)
    .flatMap((items, index): Item[] => (index > 0 ? [{ type: 'separator' }, ...items] : items))
}
