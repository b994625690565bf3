<script lang="ts">
  import type { Skill } from '../../shared/snapshot'
  import { oneLine } from '../../shared/untrusted-text'
  import Menu from '../components/Menu.svelte'
  import { app, t } from '../state/app.svelte'
  import { propose } from '../state/editing.svelte'

  /** Without `agentId`, allowing and hiding ask which agent is meant. */
  const { skills, agentId, clear }: { skills: Skill[]; agentId?: string; clear: () => void } = $props()

  const distinct = (values: (string | undefined)[]) =>
    [...new Set(values)].filter((value) => value !== undefined)
  const flipAll = (on: boolean) => {
    propose(
      { kind: 'switch', keys: distinct(skills.map(({ skillKey }) => skillKey)), on },
      { applied: clear },
    )
  }
  const names = $derived(distinct(skills.map(({ name }) => name)))
  const allow = (owner: string | null, allowed: boolean) => {
    propose({ kind: 'allow', agentId: owner, names, allowed }, { applied: clear })
  }

  const owners = (allowed: boolean) => [
    ...app.agents.map(({ id }) => ({
      label: oneLine(id),
      run: () => {
        allow(id, allowed)
      },
    })),
    {
      label: t('allow.defaults'),
      run: () => {
        allow(null, allowed)
      },
    },
  ]
</script>

<div class="row wrap" role="toolbar" aria-label={t('bulk.selected', { count: names.length })}>
  <strong class="fixed">{t('bulk.selected', { count: names.length })}</strong>
  <button
    class="button compact"
    onclick={() => {
      flipAll(true)
    }}
  >
    {t('bulk.enable')}
  </button>
  <button
    class="button compact"
    onclick={() => {
      flipAll(false)
    }}
  >
    {t('bulk.disable')}
  </button>
  {#if agentId === undefined}
    <Menu class="button compact" label={t('bulk.allow-for')} items={owners(true)} />
    <Menu class="button compact" label={t('bulk.hide-from')} items={owners(false)} />
  {:else}
    <button
      class="button compact"
      onclick={() => {
        allow(agentId, true)
      }}
    >
      {t('bulk.allow')}
    </button>
    <button
      class="button compact"
      onclick={() => {
        allow(agentId, false)
      }}
    >
      {t('bulk.hide')}
    </button>
  {/if}
  <button class="link small" onclick={clear}>{t('bulk.clear')}</button>
</div>

<style>
  div {
    gap: 6px;
    padding: 8px var(--gutter);
    border-top: 1px solid var(--line);
    background: var(--surface-side);
  }
  strong {
    margin-right: 6px;
  }
</style>
