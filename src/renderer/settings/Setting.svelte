<script lang="ts">
  import type { Snippet } from 'svelte'

  /** The control is given the label, to use as its accessible name. */
  const { label, hint, children }: { label: string; hint?: string; children: Snippet<[string]> } = $props()
</script>

<div class="row">
  <div class="grow">
    <p>{label}</p>
    {#if hint}<p class="muted small">{hint}</p>{/if}
  </div>
  {@render children(label)}
</div>

<style>
  .row {
    gap: 20px;
    min-height: 47px;
  }
  .row > :global(.input) {
    flex: none;
    width: 190px;
  }
  .row > :global(.button) {
    max-width: 260px;
  }
</style>
