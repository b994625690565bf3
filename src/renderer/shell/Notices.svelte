<script lang="ts">
  import Info from '@lucide/svelte/icons/info'
  import X from '@lucide/svelte/icons/x'
  import { SvelteSet } from 'svelte/reactivity'
  import type { Message } from '../../shared/words/message'
  import Words from '../components/Words.svelte'
  import { app, t } from '../state/app.svelte'
  import { dialogs } from '../state/dialogs.svelte'

  /** These say that the verdicts are not the user's own, so they stay. */
  const LASTING = ['notice.sample', 'notice.remote', 'notice.wsl']

  const dismissed = new SvelteSet<string>()
  const notices = $derived.by(() => {
    const { failure, watch } = app.state
    const { readOnly } = app.installation
    const all: (Message | false | undefined)[] = [
      ...app.installation.notices,
      ...app.state.notices,
      failure,
      readOnly?.kind === 'edit.read-only-mode' && readOnly,
      watch.mode === 'polling' && { kind: 'notice.polling', code: watch.code },
    ]
    return all.filter((notice) => !!notice).filter(({ kind }) => !dismissed.has(kind))
  })
</script>

{#each notices as message (message.kind)}
  <div class="row small" data-tone={/sample|not-found/.test(message.kind) ? 'info' : 'warn'}>
    <Info size={14} class="toned" />
    <p class="grow"><Words {message} /></p>
    {#if message.kind === 'notice.version'}
      <button
        class="button compact"
        onclick={() => {
          dialogs.show(import('../problems/CompareDialog.svelte'), {})
        }}
      >
        {t('compare.title')}
      </button>
    {/if}
    {#if !LASTING.includes(message.kind)}
      <button
        class="dismiss muted"
        aria-label={t('action.dismiss')}
        onclick={() => dismissed.add(message.kind)}
      >
        <X size={14} />
      </button>
    {/if}
  </div>
{/each}

<style>
  div {
    flex: none;
    min-height: 32px;
    padding: 4px 10px 4px var(--gutter);
    border-bottom: 1px solid var(--line);
    background: var(--tint);
  }
  .dismiss {
    display: flex;
    flex: none;
    padding: 5px;
  }
</style>
