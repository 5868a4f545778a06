from tendice_edu.cli import main

raise SystemExit(main())
