<script lang="ts">
  import type { FileList } from '../../shared/lifecycle'
  import { oneLine } from '../../shared/untrusted-text'
  import { app, t } from '../state/app.svelte'

  const { list }: { list: FileList } = $props()
  const kilobytes = $derived(
    new Intl.NumberFormat(app.words.language, { style: 'unit', unit: 'kilobyte', maximumFractionDigits: 1 }),
  )
</script>

<ul class="table">
  {#each list.files as { path, bytes } (path)}
    <li class="row">
      <p class="grow"><code>{oneLine(path)}</code></p>
      <span class="muted small numeric fixed">{kilobytes.format(Math.max(bytes / 1000, bytes && 0.1))}</span>
    </li>
  {/each}
  {#if list.truncated}<li class="muted">{t('flag.too-many')}</li>{/if}
</ul>

<style>
  li {
    padding-block: 5px;
  }
</style>
