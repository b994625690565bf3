import { isAbsolute, relative, sep } from 'node:path'

/** Whether `path` is `dir` or lies under it. Both are absolute and normalised. */
export function isInside(dir: string, path: string): boolean {
  if (path === dir || path.startsWith(dir + sep)) return true
  const way = relative(dir, path)
  return way !== '..' && !way.startsWith(`..${sep}`) && !isAbsolute(way)
}

/** `join` for a name straight from a listing, which needs no normalising. It is the scan's hottest call. */
export const childOf = (dir: string, name: string) => (dir.endsWith(sep) ? dir + name : dir + sep + name)

export const errorCode = (error: unknown) => (error as NodeJS.ErrnoException | undefined)?.code ?? 'EIO'
