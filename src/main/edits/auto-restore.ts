import { type Message, Refusal } from '../../shared/words/message'
import { Disk } from '../disk/disk'
import { isFields, parseJson5, textAt, tryParseJson5, valueAt } from '../disk/values'
import { type Baseline, readBaseline } from '../openclaw/database'
import type { Locations } from '../openclaw/locations'
import { splice } from './json5/splice'

const MIN_WATCHED_BYTES = 512

const fingerprint = (text: string, config = tryParseJson5(text)): Baseline => ({
  bytes: Buffer.byteLength(text),
  hasMeta: isFields(valueAt(config, 'meta')),
  hasGatewayMode: textAt(config, 'gateway', 'mode') !== undefined,
})

/**
 * OpenClaw swaps a config for its `.bak` when it looks damaged beside the last good one: `meta` gone,
 * `gateway.mode` gone, or under half the size. This adds the least that keeps `text` from looking so.
 */
export function guardAgainstRestore(
  { configPath, stateDir }: Locations,
  text: string,
): { text: string; notes: Message[] } {
  const notes: Message[] = []
  const backupText = new Disk().text(`${configPath}.bak`)
  const backup = backupText === undefined ? undefined : fingerprint(backupText)
  if (!backup?.hasGatewayMode) return { text, notes }

  const baseline = readBaseline(stateDir, configPath) ?? backup
  const current = fingerprint(text, parseJson5(text))
  if (baseline.hasGatewayMode && !current.hasGatewayMode)
    throw new Refusal({ kind: 'edit.would-be-restored', file: configPath })
  if (baseline.hasMeta && !current.hasMeta) {
    text = splice(text, [{ op: 'set', path: ['meta'], value: {} }])
    notes.push({ kind: 'edit.added-meta' })
  }
  const count =
    baseline.bytes < MIN_WATCHED_BYTES ? 0 : Math.floor(baseline.bytes / 2) - Buffer.byteLength(text)
  if (count > 0) {
    text += ' '.repeat(count)
    notes.push({ kind: 'edit.added-padding', count })
  }
  return { text, notes }
}
