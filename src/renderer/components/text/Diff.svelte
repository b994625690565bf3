<script lang="ts">
  import { reveal } from '../../../shared/untrusted-text'
  import { t } from '../../state/app.svelte'
  import { type Line, sideBySide } from './side-by-side'

  const { before, after, titles }: { before: string; after: string; titles: [string, string] } = $props()
  const rows = $derived(sideBySide(before, after))
</script>

{#snippet side(line: Line | undefined, changed: boolean, tone: string, sign: string)}
  <td data-tone={changed && line ? tone : undefined} class="number muted numeric">
    {line?.number}{changed && line ? sign : ' '}
  </td>
  <td data-tone={changed && line ? tone : undefined}>{reveal(line?.text ?? '')}</td>
{/snippet}

<table>
  <colgroup><col class="number" /><col /><col class="number" /><col /></colgroup>
  <thead>
    <tr>
      {#each titles as title, index (index)}<th colspan="2" class="caption clipped" {title}>
          {title}
        </th>{/each}
    </tr>
  </thead>
  <tbody>
    {#each rows as row, index (index)}
      <tr>
        {#if 'skipped' in row}
          <td colspan="4" class="skipped muted">{t('diff.same-lines', { count: row.skipped })}</td>
        {:else}
          {@render side(row.left, row.changed, 'bad', '−')}
          {@render side(row.right, row.changed, 'good', '+')}
        {/if}
      </tr>
    {/each}
  </tbody>
</table>

<style>
  table {
    width: 100%;
    overflow: hidden;
    border: 1px solid var(--line);
    border-radius: var(--radius);
    border-spacing: 0;
    background: var(--surface);
    table-layout: fixed;
  }
  th {
    padding: 6px 10px;
    border-bottom: 1px solid var(--line);
    text-align: left;
  }
  td {
    padding: 1px 6px;
    font: 11.5px/1.5 var(--font-code);
    vertical-align: top;
    white-space: pre-wrap;
    overflow-wrap: anywhere;
    tab-size: 2;
    user-select: text;
  }
  td[data-tone] {
    background: var(--tint);
  }
  .number {
    width: 46px;
    padding-inline: 0;
    text-align: right;
    white-space: pre;
    user-select: none;
  }
  .skipped {
    background: var(--surface-side);
    font-family: inherit;
    text-align: center;
  }
</style>
