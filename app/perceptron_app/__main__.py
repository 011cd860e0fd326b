from multiprocessing import freeze_support

from perceptron_app.cli import main

freeze_support()  # the self-contained application starts its warm-up process through here
raise SystemExit(main())
