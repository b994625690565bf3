<script lang="ts">
  import Tick from '@lucide/svelte/icons/check'
  import Ellipsis from '@lucide/svelte/icons/ellipsis'
  import Minus from '@lucide/svelte/icons/minus'
  import X from '@lucide/svelte/icons/x'
  import type { Check } from '../../shared/explanation'
  import type { Agent } from '../../shared/snapshot'
  import Words from '../components/Words.svelte'
  import { app, shortPath, t } from '../state/app.svelte'

  const LOOKS = {
    pass: [Tick, 'good'],
    fail: [X, 'bad'],
    neutral: [Minus, 'quiet'],
    checking: [Ellipsis, 'quiet'],
  } as const

  const { agent, checks }: { agent: Agent; checks: Check[] } = $props()
</script>

<div class="stack">
  <h3 class="caption clipped">{t('detail.checks', { agent: agent.id })}</h3>
  <ul>
    {#each checks as { name, outcome, message, place, searched }, index (index)}
      {const [Icon, tone] = $derived(LOOKS[outcome])}
      <li>
        <Icon
          size={14}
          strokeWidth={2.4}
          class="toned"
          data-tone={tone}
          role="img"
          aria-label={t(`outcome.${outcome}`)}
        />
        <span>{t(`check-name.${name}`)}</span>
        <div class={{ muted: outcome !== 'fail' }}>
          <p><Words {message} /></p>
          {#if place}<p class="muted small">
              <code>{shortPath(place.file)}{place.line ? `:${String(place.line)}` : ''}</code>
            </p>{/if}
          {#if searched}
            <details>
              <summary>{t('detail.searched', { count: searched.length })}</summary>
              {#each searched as path (path)}<p class="muted small"><code>{shortPath(path)}</code></p>{/each}
            </details>
          {/if}
        </div>
      </li>
    {/each}
  </ul>
  {#if checks.some(({ name }) => name === 'programs' || name === 'variables')}
    <p class="muted small"><Words message={app.installation.environment} /></p>
  {/if}
</div>

<style>
  ul {
    display: grid;
    grid-template-columns: 14px max-content 1fr;
    gap: 7px 12px;
  }
  li {
    display: grid;
    grid-column: 1 / -1;
    grid-template-columns: subgrid;
  }
  li > :global(svg) {
    margin-top: 3px;
  }
  summary {
    padding-block: 4px;
  }
</style>
