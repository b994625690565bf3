import { untrack } from 'svelte'

/** Runs `react` at first, and again whenever something that `read` reads changes. What `react` reads does not count. */
export function whenChanged(read: () => unknown, react: () => unknown): void {
  $effect(() => {
    read()
    untrack(react)
  })
}
