import { SvelteMap } from 'svelte/reactivity'
import type { Change, Edit } from '../../shared/edits'
import type { Skill } from '../../shared/snapshot'
import { type Message, reasonOf } from '../../shared/words/message'
import { app } from './app.svelte'
import { ask } from './bridge'
import { dialogs } from './dialogs.svelte'
import { toasts } from './toast.svelte'

/** Switches that were flipped and are not yet saved. They move at once, and fall back if the write fails. */
const inFlight = new SvelteMap<string, { on: boolean }>()

export const isOn = (skill: Skill) => inFlight.get(skill.skillKey ?? '')?.on ?? skill.switchedOn

export function announce(change: Change | undefined): void {
  toasts.show(
    change
      ? { message: change.title, notes: change.notes, changeId: change.id }
      : { message: { kind: 'edit.nothing' } },
  )
}

export function flip(skill: Skill): void {
  const key = skill.skillKey
  if (key === undefined) return
  const wanted = { on: !isOn(skill) }
  inFlight.set(key, wanted)
  void ask('edit:apply', { kind: 'switch', keys: [key], on: wanted.on })
    .then(announce, toasts.fail)
    .finally(() => inFlight.get(key) === wanted && inFlight.delete(key))
}

/** Anything beyond a single switch is shown before it is done. */
export function propose(
  edit: Edit,
  extras: { applied?: () => void; about?: { skillId: string; agentId: string } } = {},
): void {
  dialogs.show(import('../edits/PreviewDialog.svelte'), { edit, ...extras })
}

export function undo(change: Change, advice: Message[] = []): void {
  ask('edit:undo', { id: change.id }).then(
    (notes) => toasts.show({ message: { kind: 'toast.undone', change: change.title }, notes }),
    (error: unknown) => toasts.show({ message: reasonOf(error), notes: advice, failed: true }),
  )
}

/** Never reaches past a change that it cannot undo, or into an installation that is not on screen. */
export function undoLatest(): void {
  const change = app.state.changes.find(
    ({ state, configPath }) => state !== 'undone' && configPath === app.installation.configPath,
  )
  const notes: Message[] = [{ kind: 'toast.older-changes' }]
  if (!change) toasts.show({ message: { kind: 'toast.nothing-to-undo' } })
  else if (change.state === 'undoable') undo(change, notes)
  else toasts.show({ message: { kind: 'toast.final', change: change.title }, notes, failed: true })
}
