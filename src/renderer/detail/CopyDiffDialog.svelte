<script lang="ts">
  import type { Copy } from '../../shared/explanation'
  import Dialog from '../components/Dialog.svelte'
  import Failure from '../components/Failure.svelte'
  import Diff from '../components/text/Diff.svelte'
  import { shortPath, t } from '../state/app.svelte'
  import { ask } from '../state/bridge'
  import { Fetched } from '../state/fetched.svelte'

  const { name, loser, winner, close }: { name: string; loser: Copy; winner: Copy; close: () => void } =
    $props()

  const texts = new Fetched(() =>
    Promise.all([ask('skill:text', { skillId: loser.id }), ask('skill:text', { skillId: winner.id })]),
  )
  const titleOf = (copy: Copy) =>
    `${t(copy.wins ? 'copies.in-use' : 'status.shadowed')} · ${shortPath(copy.filePath)}`
</script>

<Dialog title={t('copies.diff-title', { name })} size="wide" {close}>
  <Failure message={texts.failure} />
  {#if texts.value}<Diff
      before={texts.value[0]}
      after={texts.value[1]}
      titles={[titleOf(loser), titleOf(winner)]}
    />{/if}
  {#snippet actions()}<button type="button" class="button" data-focus onclick={close}>
      {t('action.close')}
    </button>{/snippet}
</Dialog>
