<script lang="ts">
  import { onMount } from 'svelte'
  import type { Comparison } from '../../shared/lifecycle'
  import Callouts from '../components/Callouts.svelte'
  import Dialog from '../components/Dialog.svelte'
  import TaskStatus from '../components/TaskStatus.svelte'
  import Words from '../components/Words.svelte'
  import { t } from '../state/app.svelte'
  import { Task } from '../state/task.svelte'

  const { close }: { close: () => void } = $props()
  const task = new Task()
  let comparison = $state.raw<Comparison>()

  onMount(() => void task.run('openclaw:compare', {}).then((result) => (comparison = result)))
</script>

<Dialog title={t('compare.title')} size="medium" {close}>
  <p class="muted"><Words message={{ kind: 'compare.hint' }} /></p>
  <TaskStatus {task} />
  {#if comparison?.differences.length}
    <Callouts messages={comparison.differences} />
    {#if comparison.compared > 0}<p class="muted small">{t('compare.gateway-hint')}</p>{/if}
  {:else if comparison}
    <Callouts messages={[{ kind: 'compare.same', count: comparison.compared }]} tone="good" />
  {/if}
  {#snippet actions()}<button type="button" class="button" data-focus onclick={close}>
      {t('action.close')}
    </button>{/snippet}
</Dialog>
