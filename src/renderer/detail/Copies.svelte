<script lang="ts">
  import type { Copy } from '../../shared/explanation'
  import type { Skill } from '../../shared/snapshot'
  import { shortPath, t } from '../state/app.svelte'
  import { dialogs } from '../state/dialogs.svelte'

  const { skill, copies }: { skill: Skill; copies: Copy[] } = $props()
  const winner = $derived(copies[0])
</script>

<div class="stack">
  <h3 class="caption">{t('copies.title')}</h3>
  <ol class="table">
    {#each copies as copy, index (copy.id)}
      <li class="row">
        <span class="muted numeric fixed">{index + 1}</span>
        <div class="grow">
          <p>
            <span class={{ this: copy.id === skill.id }}>{t(`root.${copy.root}`)}</span>
            <span class="muted">
              · {t(copy.wins ? 'copies.in-use' : copy.sameAsWinner ? 'copies.same' : 'copies.differs')}
            </span>
          </p>
          <p class="muted small"><code>{shortPath(copy.filePath)}</code></p>
        </div>
        {#if winner && !copy.sameAsWinner}
          <button
            class="button compact"
            onclick={() => {
              dialogs.show(import('./CopyDiffDialog.svelte'), { name: skill.name, loser: copy, winner })
            }}
          >
            {t('copies.compare')}
          </button>
        {/if}
      </li>
    {/each}
  </ol>
</div>

<style>
  li {
    gap: 12px;
  }
  .this {
    font-weight: 600;
  }
</style>
