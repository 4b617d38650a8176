"""`python -m som_tui` is the same as `som-tui`."""

from som_tui.commands import main

raise SystemExit(main())
