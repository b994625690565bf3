<script lang="ts">
  import Page from '../components/Page.svelte'
  import Words from '../components/Words.svelte'
  import { app, shortPath, t } from '../state/app.svelte'
  import FolderList from './FolderList.svelte'

  let showsMissing = $state(false)
  const { roots } = $derived(app.snapshot)
  const isShown = ({ exists, kind }: (typeof roots)[number]) => exists || showsMissing || kind === 'extra'
</script>

<Page title={t('view.sources')} hint={t('sources.hint')}>
  {#snippet actions()}
    <button class="button" aria-pressed={showsMissing} onclick={() => (showsMissing = !showsMissing)}>
      {t('sources.show-missing')}
    </button>
  {/snippet}
  <ol class="table">
    {#each roots.filter(isShown) as { kind, dir, exists, skillCount, agentIds }, index (index)}
      <li class="row">
        <strong class="kind fixed">{t(`root.${kind}`)}</strong>
        <div class="grow">
          <p class={{ muted: !exists }}><code>{shortPath(dir)}</code></p>
          <p class="muted small">
            {agentIds.length === app.agents.length
              ? t('sources.all-agents')
              : t('sources.read-by', { agents: agentIds })}
          </p>
        </div>
        <span class="muted small numeric fixed">
          {exists ? t('sources.count', { count: skillCount }) : t('sources.missing')}
        </span>
      </li>
    {:else}
      <li class="muted">{t('list.empty')}</li>
    {/each}
  </ol>
  <FolderList list="extraDirs" />
  <FolderList list="allowSymlinkTargets" />
  <p class="muted small"><Words message={app.installation.environment} /></p>
</Page>

<style>
  .kind {
    width: 96px;
    font-weight: 600;
  }
</style>
