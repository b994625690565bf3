<script lang="ts">
  import { LOOKS, type Standing } from './standing'

  const { standing, size = 13 }: { standing: Standing; size?: number } = $props()
  const look = $derived(LOOKS[standing])
</script>

<look.icon {size} strokeWidth={2.4} class="toned" data-tone={look.tone} />
