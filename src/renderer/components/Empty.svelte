<script lang="ts">
  import type Check from '@lucide/svelte/icons/check'
  import type { Snippet } from 'svelte'

  const {
    icon: Icon,
    title,
    hint,
    children,
  }: { icon: typeof Check; title: string; hint?: string; children?: Snippet } = $props()
</script>

<div class="stack grow">
  <Icon size={30} strokeWidth={1.4} class="muted" />
  <p><strong>{title}</strong></p>
  {#if hint}<p class="muted">{hint}</p>{/if}
  {@render children?.()}
</div>

<style>
  div {
    align-items: center;
    justify-content: center;
    gap: 8px;
    padding: 40px 24px;
    text-align: center;
  }
  p {
    max-width: 380px;
  }
</style>
