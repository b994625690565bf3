import type { MenuItem } from '../components/Menu.svelte'
import { app, shortPath, t } from '../state/app.svelte'
import { attempt } from '../state/toast.svelte'

export function installationName(): string {
  const { profile, folder } = app.state.installation
  if (app.installation.sample) return t('installation.sample')
  return folder ? shortPath(folder) : (profile ?? t('installation.default'))
}

export const installationChoices = (): MenuItem[] => [
  { label: t('installation.use-default'), run: () => void attempt('app:use-profile', { profile: null }) },
  ...app.state.profiles.map((profile) => ({
    label: t('installation.use-profile', { profile }),
    run: () => void attempt('app:use-profile', { profile }),
  })),
  { label: t('installation.use-folder'), run: () => void attempt('app:use-folder', {}) },
]
