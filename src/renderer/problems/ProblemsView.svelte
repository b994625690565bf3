<script lang="ts">
  import CircleCheck from '@lucide/svelte/icons/circle-check'
  import Empty from '../components/Empty.svelte'
  import Page from '../components/Page.svelte'
  import Words from '../components/Words.svelte'
  import { app, formatNumber, t } from '../state/app.svelte'
  import { dialogs } from '../state/dialogs.svelte'
  import FindingList from './FindingList.svelte'
</script>

<Page title={t('view.problems')} hint={t('problems.hint')}>
  {#snippet actions()}
    <button
      class="button"
      onclick={() => {
        dialogs.show(import('./CompareDialog.svelte'), {})
      }}
    >
      {t('compare.title')}
    </button>
  {/snippet}
  {#each ['error', 'warning', 'note'] as const as severity (severity)}
    {const findings = $derived(app.findings.filter((finding) => finding.severity === severity))}
    {#if findings.length > 0}
      <section class="stack">
        <h2 class="caption">{t(`problems.${severity}s`)} · {formatNumber(findings.length)}</h2>
        <FindingList {findings} linked />
      </section>
    {/if}
  {/each}
  {#if app.findings.length === 0}<Empty
      icon={CircleCheck}
      title={t('problems.none')}
      hint={t('problems.none-hint')}
    />{/if}
  <p class="muted small"><Words message={{ kind: 'cli.check-scope' }} /></p>
</Page>
