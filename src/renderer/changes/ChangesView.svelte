<script lang="ts">
  import History from '@lucide/svelte/icons/history'
  import Empty from '../components/Empty.svelte'
  import Page from '../components/Page.svelte'
  import Words from '../components/Words.svelte'
  import { app, shortPath, t } from '../state/app.svelte'
  import { undo } from '../state/editing.svelte'

  const times = $derived(new Intl.DateTimeFormat(app.words.language, { timeStyle: 'short' }))
</script>

<Page title={t('view.changes')} hint={t('changes.hint')}>
  {#if app.state.changes.length > 0}
    <ol class="table">
      {#each app.state.changes as change (change.id)}
        <li class="row">
          <span class="time muted small numeric fixed">{times.format(change.time)}</span>
          <div class={['grow', { muted: change.state === 'undone' }]}>
            <p><Words message={change.title} /></p>
            <p class="muted small"><code>{change.files.map(shortPath).join(', ')}</code></p>
            {#each change.notes.filter(({ kind }) => kind !== 'edit.picked-up') as message (message.kind)}<p
                class="muted small"
              >
                <Words {message} />
              </p>{/each}
          </div>
          {#if change.state === 'undone'}
            <span class="muted small fixed">{t('changes.undone')}</span>
          {:else if change.state === 'undoable'}
            <button
              class="button compact"
              onclick={() => {
                undo(change)
              }}
            >
              {t('action.undo')}
            </button>
          {/if}
        </li>
      {/each}
    </ol>
  {:else}
    <Empty icon={History} title={t('changes.none')} hint={t('changes.none-hint')} />
  {/if}
</Page>

<style>
  .time {
    width: 60px;
  }
</style>
