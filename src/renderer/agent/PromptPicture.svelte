<script lang="ts">
  import { type Agent, isOwn } from '../../shared/snapshot'
  import { t } from '../state/app.svelte'
  import type { Row } from './rows'

  const MAX_SEGMENTS = 400

  /** `rows` are in the prompt's own order. */
  const { agent, rows, marked }: { agent: Agent; rows: Row[]; marked: (skillId: string) => boolean } =
    $props()

  const costOf = (some: Row[]) => some.reduce((sum, { verdict }) => sum + (verdict.cost ?? 0), 0)
  const included = $derived(rows.filter(({ verdict }) => verdict.status === 'visible'))
  const cut = $derived(rows.filter(({ verdict }) => verdict.status === 'cut'))
  const { chars, budget } = $derived(agent.prompt)
  const free = $derived(Math.max(0, budget - chars))
  // However much is cut, what fits keeps most of the picture.
  const cutRoom = $derived(Math.min(costOf(cut), Math.max(budget, 1) / 2))
</script>

{#snippet segments(some: Row[])}
  {#each some.slice(0, MAX_SEGMENTS) as { skill, verdict } (skill.id)}
    <span
      class={{ own: isOwn(skill.root), marked: marked(skill.id) }}
      style:flex-grow={verdict.cost}
      title={t('prompt.segment', { name: skill.name, count: verdict.cost ?? 0 })}
    ></span>
  {/each}
  <span class="rest" style:flex-grow={costOf(some.slice(MAX_SEGMENTS))}></span>
{/snippet}

<div class="picture" role="img" aria-label={t('prompt.used', { chars, budget })}>
  <div class="budget" style:flex-grow={Math.max(budget, 1)}>
    <span class="frame" style:flex-grow={chars - costOf(included)}></span>
    {@render segments(included)}
    <span class="free" style:flex-grow={free}></span>
  </div>
  {#if cut.length > 0}<div class="cut" style:flex-grow={cutRoom}>{@render segments(cut)}</div>{/if}
</div>

<div class="legend row wrap small muted">
  <span class="row"><i class="own"></i>{t('prompt.own')}</span>
  <span class="row"><i></i>{t('prompt.shipped')}</span>
  <span class="row"><i class="frame"></i>{t('prompt.frame')}</span>
  {#if cut[0]}<span class="row">
      <i class="lost"></i>{t('prompt.cut-from', { name: cut[0].skill.name, count: cut.length })}
    </span>{/if}
</div>

<style>
  .picture,
  .picture div {
    display: flex;
    height: 34px;
  }
  .picture div {
    flex-basis: 0;
    overflow: hidden;
    border-radius: var(--radius);
  }
  .picture span,
  i {
    flex-basis: 0;
    background: color-mix(in srgb, var(--accent) 42%, var(--surface));
  }
  .budget span:not(.rest) {
    box-shadow: inset -1px 0 var(--surface-raised);
  }
  :is(.picture span, i).own {
    background: var(--accent);
  }
  :is(.picture span, i).frame {
    background: var(--line-strong);
  }
  .picture span.free {
    background: var(--line);
  }
  .picture .cut {
    min-width: 12px;
    margin-left: 4px;
    padding-left: 4px;
    border-left: 2px dashed var(--warn);
    border-radius: 0;
  }
  .cut,
  i.lost {
    background: repeating-linear-gradient(135deg, var(--warn) 0 2px, var(--warn-tint) 2px 5px) content-box;
  }
  .picture .cut span {
    background: none;
  }
  .picture :is(.budget, .cut) span.marked {
    background: var(--text);
  }
  .legend {
    gap: 2px 16px;
  }
  .legend span {
    gap: 5px;
  }
  i {
    flex: 0 0 10px;
    width: 10px;
    height: 10px;
    border-radius: 3px;
  }
</style>
