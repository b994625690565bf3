<script lang="ts">
  import type { Snippet } from 'svelte'

  const {
    title,
    hint,
    actions,
    children,
  }: { title: string; hint?: string; actions?: Snippet; children: Snippet } = $props()
</script>

<!-- svelte-ignore a11y_no_noninteractive_tabindex -->
<div class="page" tabindex="0">
  <div class="content stack">
    <div class="row">
      <div class="grow">
        <h1>{title}</h1>
        {#if hint}<p class="muted">{hint}</p>{/if}
      </div>
      {@render actions?.()}
    </div>
    {@render children()}
  </div>
</div>

<style>
  .page {
    flex: 1;
    overflow: auto;
    outline: 0;
  }
  .content {
    gap: 18px;
    max-width: 900px;
    min-height: 100%;
    margin: 0 auto;
    padding: 20px 28px 80px;
  }
  .row {
    align-items: flex-start;
  }
</style>
