<script lang="ts">
  import { LOOKS, type Standing } from './standing'

  const { standing, size = 13 }: { standing: Standing; size?: number } = $props()
</script>

<svg width={size} height={size} class="toned" data-tone={LOOKS[standing].tone} aria-hidden="true">
  <use href="#icon-{standing}" />
</svg>
