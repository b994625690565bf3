import { isUtf8 } from 'node:buffer'
import { readFileSync, renameSync, statSync } from 'node:fs'
import { basename, dirname } from 'node:path'
import { Refusal } from '../../shared/words/message'
import { Disk, MAX_FILE_BYTES } from '../disk/disk'
import { errorCode } from '../disk/paths'
import type { LineRepair } from '../skills/model'
import { applyLineRepair } from '../skills/parse/skill-text'
import { writeRefusal } from './replace-file'

export function readBytes(file: string, limit = MAX_FILE_BYTES): Buffer {
  try {
    const stats = statSync(file)
    if (!stats.isFile()) throw new Refusal({ kind: 'config.not-a-file', file })
    if (stats.size > limit) throw new Refusal({ kind: 'config.too-large', file, limit })
    return readFileSync(file)
  } catch (error) {
    throw error instanceof Refusal
      ? error
      : new Refusal({ kind: 'config.unreadable', file, code: errorCode(error) })
  }
}

/** Text that can be written back without losing a byte. */
export function readEditableText(file: string): string {
  const bytes = readBytes(file)
  if (!isUtf8(bytes) || bytes.includes(0)) throw new Refusal({ kind: 'config.not-utf8', file })
  return bytes.toString()
}

export function repairedText(file: string, repair: LineRepair): { before: string; after: string } {
  const before = readEditableText(file)
  const after = applyLineRepair(before, repair)
  if (after === undefined) throw new Refusal({ kind: 'edit.changed-meanwhile', file })
  return { before, after }
}

/** Looks at the listing, since on a case-insensitive disk `skill.md` would seem to be its own target. */
export function renameWithin(from: string, to: string): void {
  if (new Disk().list(dirname(to)).some(({ name }) => name === basename(to)))
    throw new Refusal({ kind: 'edit.exists', file: to })
  try {
    renameSync(from, to)
  } catch (error) {
    throw writeRefusal(from, error)
  }
}
