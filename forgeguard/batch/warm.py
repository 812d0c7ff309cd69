"""What a worker will need for any file, imported while it would otherwise wait for its first."""

import forgeguard.batch.tasks
import forgeguard.funnel.examine
import forgeguard.ingest.image
import forgeguard.page.upright  # noqa: F401
