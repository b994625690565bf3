<script lang="ts">
  import type { Explanation, Variable } from '../../shared/explanation'
  import { oneLine } from '../../shared/untrusted-text'
  import { t } from '../state/app.svelte'
  import { dialogs } from '../state/dialogs.svelte'
  import { propose } from '../state/editing.svelte'

  const { skillKey: key, explanation }: { skillKey: string; explanation: Explanation } = $props()
  const { apiKey, variables } = $derived(explanation)
</script>

{#snippet line({ name: variable, stored }: Variable, isApiKey: boolean)}
  <li class="row">
    <div class="grow">
      <p><code>{oneLine(variable)}</code></p>
      <p class="muted small">{t(stored ? 'keys.stored' : 'keys.not-stored')}</p>
    </div>
    {#if stored}
      <button
        class="button compact"
        onclick={() => {
          propose(
            isApiKey
              ? { kind: 'api-key', key, value: null }
              : { kind: 'variable', key, variable, value: null },
          )
        }}
      >
        {t('keys.clear')}
      </button>
    {/if}
    <button
      class="button compact"
      onclick={() => {
        dialogs.show(import('../edits/SecretDialog.svelte'), { skillKey: key, variable, isApiKey })
      }}
    >
      {t('keys.set')}
    </button>
  </li>
{/snippet}

{#if apiKey || variables.length > 0}
  <div class="stack">
    <h3 class="caption">{t('keys.title')}</h3>
    <ul class="table">
      {#if apiKey}{@render line(apiKey, true)}{/if}
      {#each variables as variable (variable.name)}{@render line(variable, false)}{/each}
    </ul>
  </div>
{/if}
